name: fog-mech
ruleset: mech
description: The battles of any-mech, under fog, with woods that conceal.

size: [10, 60]
maps: {open: 5, rooms: 2, streets: 2, maze: 2, caves: 1, river: 3, islands: 2, front: 2}
ground:
  cover: [woods, ruins]
  wall: rock
  water: [water, chasm, lava]
  ford: [open, shallows]
  hazard: [marsh, lava, ion_storm, power_node]
terrain:
  woods: {symbol: w, cost: 2, cover: 2, conceals: true}
  water: {symbol: "~", cost: 4}
  shallows: {symbol: "=", cost: 2}
  marsh: {symbol: m, cost: 3}

objectives: [0, 6]
objective_points: [1, 30]

army_points: [80, 700]
most_units: 8
variation: 40%
commanders: 12%

fog: {sight: [4, 10]}
