# yaml-language-server: $schema=../../schemas/mech-scenario.json
name: compound
ruleset: mech
description: Three mechs a side hunt each other between the walls of a map drawn in Tiled.
rounds: 20
map: {tiled: compound.tmx}  # each tile's class names its terrain
sides:  # the map has an object with the name of each unit
  - name: red
    units:
      - {type: mauler, name: anvil}
      - {type: lancer, name: arrow}
      - {type: lancer, name: ash}
  - name: blue
    units:
      - {type: mauler, name: boulder}
      - {type: lancer, name: bolt}
      - {type: lancer, name: birch}
