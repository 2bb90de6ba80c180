# yaml-language-server: $schema=../../../schemas/galactic-scenario.json
name: crossing
ruleset: galactic
description: Two squads race for the fords of a river.
rounds: 6

terrain:
  river: {symbol: "~", impassable: true}
  ford: {symbol: f, cost: 2}

map:
  rows: |
    . . s . j ~ . . r . . .
     . W . . . ~ . j . W . .
    . . j . s . f s . . . .
     . . W . . f . . W j . .
    . . W r . j ~ . r . W .
     . W . r . ~ j . r W . .
    . . j W . . f . . W . .
     . . . . s f . s . j . .
    . . W . j . ~ . . . W .
     . . . r . . ~ j . s . .

objectives:
  - {name: north ford, at: [6, 2], radius: 1, points: 10}
  - {name: south ford, at: [5, 7], radius: 1, points: 10}

sides:
  - name: red
    units:
      - {type: urban_grunt, name: Ada, at: [0, 1]}
      - {type: galactic_ranger, name: Bo, at: [1, 3]}
      - {type: heavy_gunner, name: Cy, at: [0, 5]}
      - {type: urban_spec_ops, name: Dee, at: [1, 6]}
  - name: blue
    units:
      - {type: urban_grunt, name: Wes, at: [11, 8]}
      - {type: galactic_ranger, name: Xia, at: [10, 6]}
      - {type: heavy_gunner, name: Yul, at: [11, 4]}
      - {type: urban_spec_ops, name: Zed, at: [10, 3]}
