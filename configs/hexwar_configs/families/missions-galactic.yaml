name: missions-galactic
ruleset: galactic
description: Missions of every kind, on maps of every sort.

size: [14, 44]
maps: {open: 5, rooms: 2, streets: 3, maze: 2, caves: 1, river: 3, islands: 2, front: 2}
ground:
  cover: [scrub, rubble, jungle]
  wall: wall
  water: [water, chasm]
  ford: [open, shallows]
  hazard: marsh
terrain:
  water: {symbol: "~", cost: 5}
  shallows: {symbol: "=", cost: 2}
  marsh: {symbol: m, cost: 3}

objectives: [0, 6]
objective_points: [1, 10]

army_points: [90, 350]
most_units: 10
variation: 40%

missions: {convoy: 1, assassination: 1, last_stand: 1, breakthrough: 1, relief: 1, deployment: 1}
