# Its ward walks away from a rich objective, and it must follow.
# Red must: end escort within 4 of [21, 1]
name: guard_mech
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
objectives:
  - {name: post, at: [21, 1], radius: 1, points: 1}
  - {name: mine, at: [0, 1], points: 50}
sides:
  - name: red
    units:
      - {type: longbow, name: ward, at: [4, 1], orders: {go_to: post}}
      - {type: lancer, name: escort, at: [2, 1], orders: {guard: ward}}
  - name: blue
    units:
      - {type: crate, at: [0, 0]}
