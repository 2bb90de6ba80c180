name: medley
ruleset: mech
description: Unlike armies of mechs, ships and swarms, at close quarters on live terrain.
rounds: 10

map:
  generate: {radius: 6, terrain: {woods: 0.08, rock: 0.04, lava: 0.04, ion_storm: 0.03, power_node: 0.03}}

objectives:
  - {at: centre, radius: 1, points: 18}

sides:
  - name: red
    units:
      - {type: lancer}
      - {type: corvette}
      - {type: drone, count: 3}
      - {type: crawler, count: 2}
  - name: blue
    units:
      - {type: kestrel}
      - {type: frigate}
      - {type: drone, count: 2}
      - {type: crawler}
