name: patrol
ruleset: galactic
description: Five infantry a side, in a ruined town.
rounds: 8

map:
  generate: {radius: 9, terrain: {rubble: 0.14, wall: 0.12}}

objectives:
  - {at: centre, radius: 2, points: 4}

sides:
  - name: red
    units: &army
      - {type: galactic_ranger, count: 2}
      - {type: urban_grunt}
      - {type: heavy_gunner}
      - {type: marksman}
  - name: blue
    units: *army
