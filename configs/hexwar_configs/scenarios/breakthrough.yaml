name: breakthrough
ruleset: mech
description: Three of four mechs must get through the ridge and off by either road. A picket stands in their way.
rounds: 10

map:
  rows: |
    . . . . w . . . . R R R . . . w . . . . R
     . . . . w w . . . R R . . . . . . . . . .
    . . . . . . . . . . . . . u . . . . . . .
     . . w . . . . . w . . . . u . . w . . . .
    . . . . . . R . . . R R . . . . w . . R R
     . . . . . . . . . R R R . . . . . . . R R
    . . . w w . . . . . w . . . w . . u . R R
     . . . . . . . . . R R R . . . . . . . R R
    . . . . . . R . . . R R . . . . w . . R R
     . . w . . . . . w . . . . u . . w . . . .
    . . . . . . . . . . . . . u . . . . . . .
     . . . . w w . . . R R . . . . . . . . . .
    . . . . w . . . . R R R . . . w . . . . R

exits:
  - {name: north_road, at: [20, 2], radius: 1, side: spearhead}
  - {name: south_road, at: [20, 10], radius: 1, side: spearhead}

sides:
  - name: spearhead
    victory: [{exit: 3}]
    zone: {columns: [0, 1]}
    units:
      - {type: lancer, count: 2}
      - {type: mauler, count: 2}
  - name: picket
    victory: [{survive: true}]
    zone: {columns: [14, 16]}
    units:
      - {type: bastion}
      - {type: lancer}
      - {type: longbow}
      - {type: drone, count: 2}
