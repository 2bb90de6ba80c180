name: barrage
ruleset: mech
description: Artillery, assassins and leeches among rocks, with every weapon effect.
rounds: 12

map:
  generate: {radius: 8, terrain: {woods: 0.1, rock: 0.12}}

objectives:
  - {at: centre, radius: 2, points: 10}

sides:
  - name: red
    units: &army
      - {type: bombard, count: 2}
      - {type: stiletto, count: 2}
      - {type: leech, count: 2}
  - name: blue
    units: *army
