name: assault
ruleset: galactic
description: Infantry, assault troops and vehicles on both sides.
rounds: 8

map:
  generate: {radius: 13, terrain: {rubble: 0.14, wall: 0.12}}

objectives:
  - {at: centre, radius: 2, points: 8}

sides:
  - name: red
    units: &army
      - {type: galactic_ranger, count: 2}
      - {type: urban_spec_ops, count: 4}
      - {type: marksman}
      - {type: tank_hunter, count: 2}
      - {type: scout_car}
      - {type: tank}
      - {type: mech, count: 2}
  - name: blue
    units: *army
