# It is ordered away from a rich objective, and passes a sentry.
# Red must: end scout within 1 of [21, 1]; destroy sentry
name: go_to_galactic
ruleset: galactic
rounds: 9
units:
  civilian: {kind: infantry, points: 100, move: 0, skill: 100, armour: 100, wounds: 50}
  sentry: {extend: civilian, points: 5, wounds: 1}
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
      - {type: galactic_ranger, name: scout, at: [3, 1], orders: {go_to: post}}
  - name: blue
    units:
      - {type: sentry, name: sentry, at: [23, 0]}
      - {type: civilian, at: [0, 0]}
