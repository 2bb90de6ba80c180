# Its quarry is far off and cheap. A rich target and an objective are at hand.
# Red must: destroy sentry
name: attack_mech
ruleset: mech
rounds: 10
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
      - {type: lancer, at: [3, 1], orders: {attack: sentry}}
  - name: blue
    units:
      - {type: sentry, name: sentry, at: [23, 1]}
      - {type: crate, at: [5, 0]}
