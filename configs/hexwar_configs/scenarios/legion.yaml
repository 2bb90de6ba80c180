name: legion
ruleset: mech
description: Thirty mechs a side, fighting for three objectives.
rounds: 12

map:
  generate: {radius: 13, terrain: {woods: 0.14, rock: 0.06}}

objectives:
  - {at: centre, radius: 2, points: 40}
  - {at: [13, 5], radius: 2, points: 25}
  - {at: [13, 21], radius: 2, points: 25}

sides:
  - name: red
    units: &army
      - {type: lancer, count: 10}
      - {type: mauler, count: 7}
      - {type: longbow, count: 5}
      - {type: kestrel, count: 5}
      - {type: bastion, count: 3}
  - name: blue
    units: *army
