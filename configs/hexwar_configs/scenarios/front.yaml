name: front
ruleset: galactic
description: Fifty models a side, fighting for three objectives.
rounds: 8

map:
  generate: {radius: 17, terrain: {scrub: 0.08, rubble: 0.1, wall: 0.1}}

objectives:
  - {at: centre, radius: 2, points: 15}
  - {at: [17, 7], radius: 2, points: 10}
  - {at: [17, 27], radius: 2, points: 10}

sides:
  - name: red
    units: &army
      - {type: urban_grunt, count: 22}
      - {type: galactic_ranger, count: 12}
      - {type: heavy_gunner, count: 4}
      - {type: marksman, count: 4}
      - {type: tank_hunter, count: 4}
      - {type: tank, count: 2}
      - {type: mech, count: 2}
  - name: blue
    units: *army
