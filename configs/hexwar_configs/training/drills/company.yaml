name: company
ruleset: galactic
description: Thirteen models a side and three objectives, to teach fighting in numbers.
rounds: 8

map:
  generate: {radius: 11, terrain: {scrub: 0.1, rubble: 0.08, wall: 0.08}}

objectives:
  - {at: centre, radius: 2, points: 4}
  - {at: [11, 4], radius: 1, points: 3}
  - {at: [11, 18], radius: 1, points: 3}

sides:
  - name: red
    units: &army
      - {type: urban_grunt, count: 6}
      - {type: galactic_ranger, count: 3}
      - {type: heavy_gunner}
      - {type: marksman}
      - {type: tank_hunter}
      - {type: tank}
  - name: blue
    units: *army
