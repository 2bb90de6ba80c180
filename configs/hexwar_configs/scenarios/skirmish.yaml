name: skirmish
ruleset: mech
description: Three mechs a side, among woods and rocks.
rounds: 12

map:
  generate: {radius: 7, terrain: {woods: 0.15, rock: 0.07}}

objectives:
  - {at: centre, radius: 2, points: 10}

sides:
  - name: red
    units: &army
      - {type: lancer}
      - {type: mauler}
      - {type: longbow}
  - name: blue
    units: *army
