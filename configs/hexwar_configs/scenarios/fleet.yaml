name: fleet
ruleset: mech
description: Starships, their fighters and their torpedoes, in an asteroid field.
rounds: 12

map:
  generate: {radius: 9, terrain: {nebula: 0.12, asteroid: 0.05}}

objectives:
  - {at: centre, radius: 2, points: 15}

sides:
  - name: red
    units: &army
      - {type: cruiser}
      - {type: frigate}
      - {type: corvette}
      - {type: fighter, count: 3}
  - name: blue
    units: *army
