name: picket
ruleset: mech
description: A mech and a ship a side, whose drones can hold three objectives in a row.
rounds: 11

map:
  generate: {radius: 5, terrain: {woods: 0.1, rock: 0.04}}

objectives:
  - {at: centre, radius: 1, points: 10}
  - {at: [3, 5], radius: 1, points: 6}
  - {at: [7, 5], radius: 1, points: 6}

sides:
  - name: red
    units: &army
      - {type: lancer}
      - {type: frigate}
      - {type: drone, count: 2}
  - name: blue
    units: *army
