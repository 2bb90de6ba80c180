# A wall splits the zone. From one half, the way to the flag is too long.
# Red must: win
name: deployment_galactic
ruleset: galactic
rounds: 3
units:
  civilian: {kind: infantry, points: 50, move: 0, skill: 100, armour: 100}
  truck: {kind: vehicle, points: 20, move: 4, skill: 100, armour: 10, wounds: 2}
map:
  rows: |
    . . . . . . . . . . . . . .
     . . . . . . . . . . . . . .
    . . . . . . . . . . . . . .
     W W W W W W W W W W W W W .
    . . . . . . . . . . . . . .
objectives: [{name: flag, at: [7, 4], points: 1}]
sides:
  - name: red
    victory: [{hold: flag, rounds: 2}]
    zone: {columns: [0, 3]}
    deploy: player
    units:
      - {type: truck}
  - name: blue
    victory: [{survive: true}]
    units:
      - {type: civilian, at: [9, 0]}
