name: fog-galactic
ruleset: galactic
description: The battles of any-galactic, under fog, with scrub that conceals.

size: [10, 60]
maps: {open: 5, rooms: 2, streets: 3, maze: 2, caves: 1, river: 3, islands: 2, front: 2}
ground:
  cover: [scrub, rubble, jungle]
  wall: wall
  water: [water, chasm]
  ford: [open, shallows]
  hazard: marsh
terrain:
  scrub: {symbol: s, cover: 10, conceals: true}
  water: {symbol: "~", cost: 5}
  shallows: {symbol: "=", cost: 2}
  marsh: {symbol: m, cost: 3}

objectives: [0, 6]
objective_points: [1, 10]

army_points: [50, 350]
most_units: 10
variation: 40%
commanders: 12%

fog: {sight: [4, 10]}
