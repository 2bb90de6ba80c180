name: trap
ruleset: galactic
description: A patrol must clear a jungle village, with an ambush somewhere in the undergrowth.
rounds: 9
fog: {sight: 7}

terrain:
  undergrowth: {symbol: u, cost: 2, cover: 15, conceals: true}

map:
  rows: |
    . . . . j j . . u u . . . u u j . . u u . .
     . . . . j . . u u u . . . u . . . u u . . .
    . . s . . . . . u . . j j . . . . . . . j .
     . . s . . u u . . . . j . . u u . W . . j .
    . . . . . u u . . . . . . . u . . W . . . .
     . . . . . . . . s . . u . . . . . . r . u .
    . . j . . . . . . . . . . . . r . . . . u u
     . . . . . . . . . . . . . . . . . . W . . .
    . . . . . . u . . . . . . . . . r . W . . .
     . . s . . u u . . j . . u u . . . . . . u .
    . . s . . . u . . j j . . u . . W W . . u u
     . . . . . . . . . . . . . . . . . . . . . .
    . . . . j . . u u . . . u u . . . u u . j .
     . . . j j . . u u u . . u u j . . u . . j .

objectives:
  - {name: village, at: [16, 7], radius: 2, points: 3, side: patrol}

units:
  pathfinder: {extend: marksman, sight: 10, role: A marksman who sees further.}

sides:
  - name: patrol
    units:
      - {type: galactic_ranger, count: 3}
      - {type: urban_grunt, count: 3}
      - {type: heavy_gunner}
      - {type: pathfinder}
  - name: guerrillas
    zone: {columns: [12, 21]}
    units:
      - {type: urban_grunt, count: 3}
      - {type: urban_spec_ops, count: 2}
      - {type: heavy_gunner, count: 2}
      - {type: marksman}
