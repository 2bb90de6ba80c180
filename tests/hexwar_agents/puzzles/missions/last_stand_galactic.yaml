# Blue wins if it keeps the gate for four rounds. Red has no weapon, but outweighs it there.
# Red must: win
name: last_stand_galactic
ruleset: galactic
rounds: 8
units:
  civilian: {kind: infantry, points: 10, move: 0, skill: 100, armour: 100}
  truck: {kind: vehicle, points: 20, move: 4, skill: 100, armour: 10, wounds: 2}
map:
  rows: |
    . . . . . . . . . . . . . . . . .
     . . . . . . . . . . . . . . . . .
    . . . . . . . . . . . . . . . . .
objectives:
  - {name: gate, at: [15, 1], radius: 2, points: 1, side: blue}
  - {name: mine, at: [2, 1], points: 20}
sides:
  - name: red
    victory: [{survive: true}]
    units:
      - {type: truck, at: [5, 1]}
  - name: blue
    victory: [{hold: gate, rounds: 4}]
    units:
      - {type: civilian, at: [16, 1]}
