# It guards a poor objective, and must not charge out at the enemy or leave for the rich one.
# Red must: end warden within 1 of [9, 1]; destroy sentry
name: guard_galactic
ruleset: galactic
rounds: 10
units:
  civilian: {kind: infantry, points: 100, move: 0, skill: 100, armour: 100, wounds: 50}
  sentry: {extend: civilian, points: 5, wounds: 1}
map:
  rows: |
    . . . . . . . . . . . . . . . . . . . . . . . .
     . . . . . . . . . . . . . . . . . . . . . . . .
    . . . . . . . . . . . . . . . . . . . . . . . .
objectives:
  - {name: post, at: [9, 1], radius: 1, points: 1}
  - {name: mine, at: [0, 1], points: 50}
sides:
  - name: red
    units:
      - {type: urban_spec_ops, name: warden, at: [3, 1], orders: {guard: post}}
  - name: blue
    units:
      - {type: sentry, name: sentry, at: [12, 1]}
      - {type: civilian, at: [16, 1]}
