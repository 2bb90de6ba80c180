# It must not go for the objective beside it, but must shoot what it can.
# Red must: end picket within 0 of [3, 1]; destroy sentry
name: hold_galactic
ruleset: galactic
rounds: 8
units:
  civilian: {kind: infantry, points: 100, move: 0, skill: 100, armour: 100, wounds: 50}
  sentry: {extend: civilian, points: 5, wounds: 1}
map:
  rows: |
    . . . . . . . . . . . . . . . . . . . . . . . .
     . . . . . . . . . . . . . . . . . . . . . . . .
    . . . . . . . . . . . . . . . . . . . . . . . .
objectives: [{at: [0, 1], points: 50}]
sides:
  - name: red
    units:
      - {type: galactic_ranger, name: picket, at: [3, 1], orders: hold}
  - name: blue
    units:
      - {type: sentry, name: sentry, at: [7, 1]}
      - {type: civilian, at: [23, 0]}
