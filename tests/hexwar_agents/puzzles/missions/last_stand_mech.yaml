# Red need only last, but it stands on lava, as does the objective.
# Red must: win
name: last_stand_mech
ruleset: mech
rounds: 20
units:
  crate: {kind: starship, points: 50, to_hit: 4, battery: 1, crew: 1, locations: {hq: {ap: 500, abilities: {hq: {kind: vital}}}}}
map:
  rows: |
    L L L L L L . .
     L L L L L L . .
    L L L L L L . .
objectives: [{at: [1, 1], points: 5}]
sides:
  - name: red
    victory: [{survive: true}]
    units:
      - {type: lancer, at: [3, 1]}
  - name: blue
    units:
      - {type: crate, at: [7, 0]}
