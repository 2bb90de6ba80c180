# The column comes late, and must take the fort and keep it.
# Red must: win
name: relief_galactic
ruleset: galactic
rounds: 8
units:
  civilian: {kind: infantry, points: 20, move: 0, skill: 100, armour: 100, wounds: 50}
map:
  rows: |
    . . . . . . . . . . . . . . . . . . .
     . . . . . . . . . . . . . . . . . . .
    . . . . . . . . . . . . . . . . . . .
     . . . . . . . . . . . . . . . . . . .
objectives:
  - {name: fort, at: [15, 1], radius: 2, points: 1}
  - {name: mine, at: [0, 1], radius: 1, points: 20}
sides:
  - name: red
    victory: [{hold: fort, rounds: 2}]
    units:
      - {type: civilian, at: [9, 3]}
      - {type: urban_grunt, arrives: 3, at: [3, 1]}
      - {type: urban_grunt, arrives: 3, at: [3, 2]}
  - name: blue
    victory: [{survive: true}]
    units:
      - {type: civilian, at: [17, 1]}
