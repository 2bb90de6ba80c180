# Both trucks must leave by an exit of one hex, and have no turn to spare for the objective.
# Red must: win
name: convoy_galactic
ruleset: galactic
rounds: 6
units:
  civilian: {kind: infantry, points: 50, move: 0, skill: 100, armour: 100}
  truck: {kind: vehicle, points: 20, move: 4, skill: 100, armour: 10, wounds: 2}
map:
  rows: |
    . . . . . . . . . W . . . . . . .
     . . . . . . . . . W . . . . . . .
    . . . . . . . . . W . . . . . . .
     . . . . . . . . . . . . . . . . .
    . . . . . . . . . . . . . . . . .
objectives: [{at: [0, 0], points: 30}]
exits: [{name: gate, at: [16, 1], side: red, units: [truck]}]
sides:
  - name: red
    victory: [{exit: 2}]
    units:
      - {type: truck, at: [2, 1]}
      - {type: truck, at: [2, 2]}
  - name: blue
    victory: [{survive: true}]
    units:
      - {type: civilian, at: [0, 4]}
