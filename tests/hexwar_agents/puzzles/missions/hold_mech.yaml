# It must not go for the objective beside it, but must shoot what it can.
# Red must: end picket within 0 of [3, 1]; destroy sentry
name: hold_mech
ruleset: mech
rounds: 8
units:
  crate: {kind: starship, points: 200, to_hit: 4, battery: 1, crew: 1, locations: {hq: {ap: 500, abilities: {hq: {kind: vital}}}}}
  sentry: {extend: crate, points: 5, locations: {hq: {ap: 5}}}
map:
  rows: |
    . . . . . . . . . . . . . . . . . . . . . . . .
     . . . . . . . . . . . . . . . . . . . . . . . .
    . . . . . . . . . . . . . . . . . . . . . . . .
objectives: [{at: [0, 1], points: 50}]
sides:
  - name: red
    units:
      - {type: lancer, name: picket, at: [3, 1], orders: hold}
  - name: blue
    units:
      - {type: sentry, name: sentry, at: [7, 1]}
      - {type: crate, at: [23, 0]}
