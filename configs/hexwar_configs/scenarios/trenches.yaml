name: trenches
ruleset: galactic
description: Mortars and grenades among walls, where it pays to spread out.
rounds: 8

map:
  generate: {radius: 11, terrain: {rubble: 0.14, wall: 0.14}}

objectives:
  - {at: centre, radius: 2, points: 8}

sides:
  - name: red
    units: &army
      - {type: urban_grunt, count: 3}
      - {type: grenadier, count: 3}
      - {type: mortar_team, count: 2}
      - {type: tank_destroyer}
  - name: blue
    units: *army
