# The captain hides behind a wall, and five others stand in plain sight.
# Red must: win
name: assassination_galactic
ruleset: galactic
rounds: 8
units:
  civilian: {kind: infantry, points: 20, move: 0, skill: 100, armour: 100, wounds: 20}
  officer: {extend: civilian, wounds: 1}
map:
  rows: |
    . . . . . . . . . . . . . . . W . . .
     . . . . . . . . . . . . . . . W . . .
    . . . . . . . . . . . . . . . W . . .
     . . . . . . . . . . . . . . . W . . .
    . . . . . . . . . . . . . . . . . . .
sides:
  - name: red
    victory: [{destroy: [captain]}]
    units:
      - {type: galactic_ranger, at: [4, 1]}
  - name: blue
    victory: [{survive: true}]
    units:
      - {type: civilian, at: [0, 0]}
      - {type: civilian, at: [0, 1]}
      - {type: civilian, at: [0, 2]}
      - {type: civilian, at: [0, 3]}
      - {type: civilian, at: [0, 4]}
      - {type: officer, name: captain, at: [17, 0]}
