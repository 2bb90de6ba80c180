# The nearer exit is beyond a chasm, and the way round to it is too long.
# Red must: win
name: breakthrough_galactic
ruleset: galactic
rounds: 4
units:
  civilian: {kind: infantry, points: 50, move: 0, skill: 100, armour: 100, wounds: 20}
map:
  rows: |
    . . . . . . . . . . . . . . . . . . .
     . . C C C C C C C C C C C C C C C C C
    . . . . . . . . . . . . . . . . . . .
     . . . . . . . . . . . . . . . . . . .
exits:
  - {name: near, at: [16, 0], side: red}
  - {name: far, at: [3, 3], side: red}
sides:
  - name: red
    victory: [{exit: 2}]
    units:
      - {type: marksman, at: [16, 2]}
      - {type: heavy_gunner, at: [15, 3]}
  - name: blue
    victory: [{survive: true}]
    units:
      - {type: civilian, at: [18, 3]}
