# Blue wins by keeping the fort for seven rounds. Only the late arrival can move.
# Red must: win
name: relief_mech
ruleset: mech
rounds: 10
units:
  crate: {kind: starship, points: 20, to_hit: 4, battery: 1, crew: 1, locations: {hq: {ap: 500, abilities: {hq: {kind: vital}}}}}
map:
  rows: |
    . . . . . . . . . . . . . . . . . . .
     . . . . . . . . . . . . . . . . . . .
    . . . . . . . . . . . . . . . . . . .
objectives:
  - {name: fort, at: [16, 1], radius: 1, points: 0}
  - {name: mine, at: [0, 1], points: 20}
sides:
  - name: red
    victory: [{survive: true}]
    units:
      - {type: crate, at: [10, 0]}
      - {type: lancer, arrives: 2, at: [3, 1]}
  - name: blue
    victory: [{hold: fort, rounds: 7}]
    units:
      - {type: crate, at: [17, 1]}
