name: brawl
ruleset: mech
description: Like armies of all kinds on a small map, with two objectives to divide them.
rounds: 12

map:
  generate: {radius: 5, terrain: {woods: 0.08, rock: 0.03, lava: 0.03, ion_storm: 0.03, power_node: 0.03}}

objectives:
  - {at: [5, 3], radius: 1, points: 8}
  - {at: [5, 7], radius: 1, points: 8}

sides:
  - name: red
    units: &army
      - {type: mauler}
      - {type: corvette}
      - {type: drone}
      - {type: crawler}
  - name: blue
    units: *army
