name: relief
ruleset: galactic
description: A small garrison must keep the besiegers out of its compound until the relief column comes.
rounds: 6

map:
  rows: |
    . . . j j . . . . . . . . s . . . . j j . .
     . . . j . . s . . . . . . . . . . . . j . .
    . . . . . . . W W r W W . . . r . . . . . .
     . s . . . . W . . . . W . . . W . . s . . .
    . . . . . . W . r . r . W . . . . . . . . .
     . . . . . . . . . r . . r . . s . . . . . .
    . . . s . . W . r . r . W . . . . . j . . .
     . . . . . . W . . . . W . . . . . j j . . .
    . . j . . . . W W r W W . . r W . . . . . .
     . j j . . . . . . . . . . . . r . . . s . .
    . . . . . s . . . . j . . s . . . . . . . .

objectives:
  - {name: compound, at: [9, 5], radius: 2, points: 5}

sides:
  - name: garrison
    victory: [{survive: true}]
    zone: {columns: [0, 1], rows: [3, 7]}
    units:
      - {type: heavy_gunner, at: [9, 5], orders: {guard: compound}}
      - {type: galactic_ranger, at: [10, 4], orders: {guard: compound}}
      - {type: urban_grunt, at: [10, 6], orders: {guard: compound}}
      - {type: scout_car, arrives: 3}
      - {type: galactic_ranger, count: 3, arrives: 3}
  - name: besiegers
    victory: [{hold: compound, rounds: 2}]
    zone: {columns: [20, 21]}
    units:
      - {type: urban_grunt, count: 4}
      - {type: galactic_ranger, count: 2}
      - {type: tank_hunter}
      - {type: heavy_gunner}
