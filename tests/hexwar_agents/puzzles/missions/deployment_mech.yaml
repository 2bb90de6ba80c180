# Only the far end of the zone is near enough to the exit.
# Red must: win
name: deployment_mech
ruleset: mech
rounds: 2
units:
  crate: {kind: starship, points: 50, to_hit: 4, battery: 1, crew: 1, locations: {hq: {ap: 30, abilities: {hq: {kind: vital}}}}}
map:
  rows: |
    . . . . . . . . . . . . . . . . . . . . . . . . . .
     . . . . . . . . . . . . . . . . . . . . . . . . . .
    . . . . . . . . . . . . . . . . . . . . . . . . . .
exits: [{name: road, at: [25, 1], side: red}]
sides:
  - name: red
    victory: [{exit: 1}]
    zone: {columns: [2, 20]}
    deploy: player
    units:
      - {type: lancer}
  - name: blue
    victory: [{survive: true}]
    units:
      - {type: crate, at: [0, 1]}
