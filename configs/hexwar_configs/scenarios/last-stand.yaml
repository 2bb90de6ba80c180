name: last-stand
ruleset: mech
description: Three mechs must keep two waves out of their redoubt until the seventh round ends.
rounds: 7

map:
  rows: |
    R R R . . . . . . w . . . . . . .
     R R . . w . . . . . . . . w w . .
    R . . . R R . . . . . R . . . . .
     . . u . . . w . . . . . . . . . .
    R . . . w . . . . w . . . . . . .
     R . p . . u . . . . . . w . . . .
    R . . . w . . . . . L . . . . . .
     . . u . . . w . . L L . . . . . .
    R . . . R R . . . . . . . R . . .
     R R . . w . . . . . w . . . . . .
    R R R . . . . . . . w w . . . . .

objectives:
  - {name: redoubt, at: [3, 5], radius: 2, points: 5, side: horde}

sides:
  - name: defenders
    victory: [{survive: true}]
    zone: {at: [3, 5], radius: 2}
    units:
      - {type: bastion}
      - {type: lancer}
      - {type: longbow}
  - name: horde
    victory: [{hold: redoubt, rounds: 3}]
    zone: {columns: [15, 16]}
    units:
      - {type: mauler}
      - {type: lancer}
      - {type: kestrel}
      - {type: mauler, arrives: 3}
      - {type: kestrel, arrives: 3}
