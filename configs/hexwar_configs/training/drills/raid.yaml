name: raid
ruleset: galactic
description: Assault troops and a scout car against a gun line with a tank.
rounds: 8

map:
  generate: {radius: 12, terrain: {scrub: 0.06, rubble: 0.08, wall: 0.09}}

objectives:
  - {at: centre, radius: 2, points: 11}

sides:
  - name: red
    units:
      - {type: urban_spec_ops, count: 3}
      - {type: marksman}
      - {type: tank_hunter, count: 3}
      - {type: scout_car}
  - name: blue
    units:
      - {type: galactic_ranger, count: 2}
      - {type: heavy_gunner}
      - {type: marksman}
      - {type: tank_hunter}
      - {type: tank}
