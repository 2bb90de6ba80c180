name: hazard
ruleset: mech
description: Three mechs a side, on ground that burns, drains and recharges.
rounds: 12

map:
  generate: {radius: 7, terrain: {woods: 0.08, rock: 0.05, lava: 0.12, ion_storm: 0.07, power_node: 0.04}}

objectives:
  - {at: centre, radius: 2, points: 10}

sides:
  - name: red
    units: &army
      - {type: bastion}
      - {type: kestrel}
      - {type: hailstorm}
  - name: blue
    units: *army
