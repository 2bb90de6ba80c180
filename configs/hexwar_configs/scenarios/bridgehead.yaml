name: bridgehead
ruleset: galactic
description: The players deploy on either bank. The attackers must take the mill or the depot; the guards cannot be strong at both.
rounds: 6

map:
  rows: |
    . . . . j j . . . C C . . s . . . . . . . .
     . . . . j . . s . C . . . . . W r . . . . .
    . . s . . . . . . . . . . r . . r . . s . .
     . . . . . r . . . . . . . . . . W . . . . .
    . . . . . W r . . C C . s . . . . . . . . .
     . . . . . . . . . C . . . . j j . . . . . .
    . . j . . . . s . C C . . j j W W j . . r .
     . . j . . . . . . C . . . . j j . . . . . .
    . . . . . r W . . C C . s . . . . . . . . .
     . . . . . . r . . . . . . . . . W . . . . .
    . . s . . . . . . . . . . r . . r . . s . .
     . . . . j . . s . C . . . . . W r . . . . .
    . . . . j j . . . C C . . s . . . . . . . .

objectives:
  - {name: mill, at: [16, 2], radius: 1, points: 5, side: attackers}
  - {name: depot, at: [16, 10], radius: 1, points: 5, side: attackers}

sides:
  - name: attackers
    victory: [{hold: mill, rounds: 2}, {hold: depot, rounds: 2}]
    zone: {columns: [0, 2]}
    deploy: player
    units:
      - {type: galactic_ranger, count: 4}
      - {type: urban_spec_ops, count: 2}
      - {type: heavy_gunner}
      - {type: scout_car}
  - name: guards
    victory: [{survive: true}]
    zone: {columns: [15, 20]}
    deploy: player
    units:
      - {type: urban_grunt, count: 5}
      - {type: galactic_ranger, count: 3}
      - {type: heavy_gunner}
      - {type: marksman}
      - {type: tank_hunter, count: 2}
