# The marshal is far off and cheap. Richer targets are near, and there is no time for them.
# Red must: win
name: assassination_mech
ruleset: mech
rounds: 8
units:
  crate: {kind: starship, points: 100, to_hit: 4, battery: 1, crew: 1, locations: {hq: {ap: 200, abilities: {hq: {kind: vital}}}}}
  post: {extend: crate, points: 5, locations: {hq: {ap: 15}}}
map:
  rows: |
    . . . . . . . . . . . . . . . . . . . . . . . .
     . . . . . . . . . . . . . . . . . . . . . . . .
    . . . . . . . . . . . . . . . . . . . . . . . .
     . . . . . . . . . . . . . . . . . . . . . . . .
    . . . . . . . . . . . . . . . . . . . . . . . .
sides:
  - name: red
    victory: [{destroy: [marshal]}]
    units:
      - {type: lancer, at: [4, 2]}
  - name: blue
    victory: [{survive: true}]
    units:
      - {type: crate, at: [1, 1]}
      - {type: crate, at: [1, 3]}
      - {type: post, name: marshal, at: [23, 2]}
