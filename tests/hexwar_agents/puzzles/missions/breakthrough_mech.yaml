# Two must get out. Stopping to shoot takes too long.
# Red must: win
name: breakthrough_mech
ruleset: mech
rounds: 7
units:
  crate: {kind: starship, points: 100, to_hit: 4, battery: 1, crew: 1, locations: {hq: {ap: 300, abilities: {hq: {kind: vital}}}}}
map:
  rows: |
    . . . . . . . . . . . . . . . . . . . . .
     . . . . . . . . . . . . . . . . . . . . .
    . . . . . . . . . . . . . . . . . . . . .
     . . . . . . . . . . . . . . . . . . . . .
    . . . . . . . . . . . . . . . . . . . . .
exits: [{name: road, at: [20, 2], radius: 1, side: red}]
sides:
  - name: red
    victory: [{exit: 2}]
    units:
      - {type: lancer, at: [0, 1]}
      - {type: longbow, at: [2, 3]}
  - name: blue
    victory: [{survive: true}]
    units:
      - {type: crate, at: [5, 0]}
      - {type: crate, at: [5, 4]}
