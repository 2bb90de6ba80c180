# The exit is behind a wall. A rich objective lies the other way.
# Red must: win
name: convoy_mech
ruleset: mech
rounds: 9
units:
  crate: {kind: starship, points: 50, to_hit: 4, battery: 1, crew: 1, locations: {hq: {ap: 30, abilities: {hq: {kind: vital}}}}}
map:
  rows: |
    . . . . . . . . R . . . . . .
     . . . . . . . . R . . . . . .
    . . . . . . . . R . . . . . .
     . . . . . . . . R . . . . . .
    . . . . . . . . . . . . . . .
objectives: [{at: [0, 0], points: 30}]
exits: [{name: gate, at: [14, 0], side: red, units: [hauler]}]
sides:
  - name: red
    victory: [{exit: 1}]
    units:
      - {type: mauler, name: hauler, at: [4, 0]}
      - {type: lancer, at: [4, 2]}
  - name: blue
    victory: [{survive: true}]
    units:
      - {type: crate, at: [0, 4]}
