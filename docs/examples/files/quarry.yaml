# yaml-language-server: $schema=../../schemas/mech-scenario.json
name: quarry
ruleset: mech
description: A walker and its escorts raid a flooded quarry.
rounds: 10
damage_timing: checks
include: [workshop.yaml]

terrain:
  slurry: {symbol: s, cost: 2, effect: {drain: 1}}
  spoil: {symbol: o, cost: 2, cover: 1}

map:
  rows: |
    - . . o . . . R . . -
     . . s s . L . . o . .
    . . . . w . w . . . .
     . o . . p . s s . . .
    - . . R . . . o . . -

objectives:
  - {at: centre, radius: 1, points: 10}

units:
  old_lancer: {extend: lancer, points: 85, battery: 8}

sides:
  - name: raiders
    units:
      - {type: digger, name: Molière, at: [0, 2], facing: E}
      - {type: drone, count: 2}
  - name: guards
    units:
      - {type: old_lancer, at: [10, 2], facing: W}
      - {type: barge}
