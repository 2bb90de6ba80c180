# Its quarry is far off and cheap. A rich target and an objective are at hand.
# Red must: destroy sentry
name: attack_galactic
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
objectives: [{at: [0, 1], points: 50}]
sides:
  - name: red
    units:
      - {type: galactic_ranger, at: [3, 1], orders: {attack: sentry}}
  - name: blue
    units:
      - {type: sentry, name: sentry, at: [23, 1]}
      - {type: civilian, at: [5, 0]}
