name: assassination
ruleset: mech
description: Three hunters have ten rounds to destroy the marshal, who has two guards and a ruined town to hide in.
rounds: 10

map:
  rows: |
    R R . . . w w . . . . . . . w . . R R
     R . . . . w . . . u . . . . . . . . R
    . . . . . . . . . u u . . w . . . . .
     . . . w . . R . . . . . . . . u . . .
    . . . w w . R . . . . w . . u u . . .
     . . . . . . . . w . . . . . . . . w .
    . . . . . . . . w w . . u . . . . . .
     . . . . . R . . . . . . u . . w . . .
    . . . w . R R . . . . . . . . u . . .
     . . . w . . . . . u u . . w . u . . .
    . . . . . . . w . . u . . . . . . . .
     R . . . . . w w . . . . . . . . . . R
    R R . . . . . . . . . . w w . . . R R

sides:
  - name: hunters
    victory: [{destroy: [marshal]}]
    zone: {columns: [0, 1]}
    units:
      - {type: kestrel}
      - {type: lancer}
      - {type: longbow}
  - name: household
    victory: [{survive: true}]
    zone: {columns: [15, 17], rows: [4, 8]}
    units:
      - {type: lancer, name: marshal}
      - {type: mauler}
      - {type: bastion}
