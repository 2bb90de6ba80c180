name: ambush
ruleset: mech
description: A column must take a crossroads in a wooded valley, where an unseen enemy waits.
rounds: 12
fog: {sight: 6}

terrain:
  thicket: {symbol: t, cost: 2, cover: 2, conceals: true}

map:
  rows: |
    . . . . R R . . t t . . t t . . R
     . . . . R . . t t t . . t . . . .
    . . w . . . . . t . . R . . t t .
     . . w . . t t . . . . R . t t . .
    . . . . . t t . . . t . . . . . .
     . . . . . . . . . . . . . . t . .
    . . . R . . . . . . . . . . . . .
     . . . . . . . . . . . . . t . . .
    . . . . . . t . . t . . . t t . .
     . . w . . t t . . t t . R . . . .
    . . w . . . t . . . . . R . t t .
     . . . . R . . . t t . . . . t . .
    . . . R R . . t t t . . t t . . R

objectives:
  - {name: crossroads, at: [11, 6], radius: 1, points: 10, side: column}

units:
  outrider: {extend: kestrel, sight: 8, role: A kestrel with a lookout's sensors.}

sides:
  - name: column
    units:
      - {type: outrider}
      - {type: lancer, count: 2}
      - {type: mauler}
  - name: ambushers
    zone: {columns: [8, 15]}
    units:
      - {type: lancer}
      - {type: mauler, count: 2}
      - {type: longbow}
