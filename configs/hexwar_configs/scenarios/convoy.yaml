name: convoy
ruleset: galactic
description: Two of three trucks must cross the gorge and reach the pass. Raiders lie in wait.
rounds: 9

units:
  truck:
    kind: vehicle
    role: Unarmed, and proof only against rifles.
    points: 120
    move: 4
    skill: 100
    armour: 10
    wounds: 3

map:
  rows: |
    W W W W . . s . . . . C C . . j j . . . W W W W
     W W . . . . . . j . . C . . . j . . . . . W W W
    W . . . s . . j j . . . . . . . . . r . . . W W
     . . . . . . . . . . . . . s . . . W r . . . . W
    . . . . . r . . . s . C C . . . . W . . s . . W
     . . . . r W . . . . . C . . j . . . . . . . . .
    . . . . . W W . . r . C C . j j . . s . . . . .
     . . . . . r . . . . . C . . . . . . . . r . . .
    . . . . . . . . s . . C C . . . r W . . . . . W
     . . . s . . . . . . . . . . . . . W . . s . . W
    W . . . . . j j . . . . . . s . . . . . . . W W
     W W . . . . j . . s . C . . . . j j . . . W W W
    W W W W . . . . . . . C C . . . j . . . W W W W

exits:
  - {name: pass, at: [23, 6], radius: 1, side: convoy, units: [truck]}

sides:
  - name: convoy
    victory: [{exit: 2}]
    zone: {columns: [0, 2]}
    units:
      - {type: truck, count: 3}
      - {type: scout_car}
      - {type: galactic_ranger, count: 2}
      - {type: heavy_gunner}
  - name: raiders
    victory: [{score: 240}, {survive: true}]  # two trucks; the whole escort is worth less than one
    zone: {columns: [17, 20]}
    units:
      - {type: tank_hunter, count: 5}
      - {type: galactic_ranger, count: 2}
      - {type: urban_grunt, count: 3}
      - {type: marksman}
