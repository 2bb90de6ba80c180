name: duel
ruleset: mech
description: One lancer against another.
rounds: 12

map:
  generate: {radius: 5, terrain: {woods: 0.15, rock: 0.07}}

objectives:
  - {at: centre, radius: 1, points: 5}

sides:
  - name: red
    units: &army
      - {type: lancer}
  - name: blue
    units: *army
