# It is ordered away from a rich objective, and passes a sentry.
# Red must: end scout within 1 of [21, 1]; destroy sentry
name: go_to_mech
ruleset: mech
rounds: 9
units:
  crate: {kind: starship, points: 200, to_hit: 4, battery: 1, crew: 1, locations: {hq: {ap: 500, abilities: {hq: {kind: vital}}}}}
  sentry: {extend: crate, points: 5, locations: {hq: {ap: 5}}}
map:
  rows: |
    . . . . . . . . . . . . . . . . . . . . . . . .
     . . . . . . . . . . . . . . . . . . . . . . . .
    . . . . . . . . . . . . . . . . . . . . . . . .
objectives:
  - {name: post, at: [21, 1], radius: 1, points: 1}
  - {name: mine, at: [0, 1], points: 50}
sides:
  - name: red
    units:
      - {type: lancer, name: scout, at: [3, 1], orders: {go_to: post}}
  - name: blue
    units:
      - {type: sentry, name: sentry, at: [23, 0]}
      - {type: crate, at: [0, 0]}
