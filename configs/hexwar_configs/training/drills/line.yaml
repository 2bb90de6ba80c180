name: line
ruleset: mech
description: Seven mechs a side and three objectives, to teach fighting in numbers.
rounds: 12

map:
  generate: {radius: 10, terrain: {woods: 0.12, rock: 0.08}}

objectives:
  - {at: centre, radius: 2, points: 12}
  - {at: [10, 4], radius: 1, points: 8}
  - {at: [10, 16], radius: 1, points: 8}

sides:
  - name: red
    units: &army
      - {type: lancer, count: 2}
      - {type: mauler, count: 2}
      - {type: longbow}
      - {type: kestrel}
      - {type: bastion}
  - name: blue
    units: *army
