name: errands-galactic
ruleset: galactic
description: Small missions for units that are slow to kill, so that only going for the goal wins.

size: [14, 40]
maps: {open: 4, rooms: 1, streets: 1, river: 2, islands: 1}
objectives: [0, 3]
side_objectives: [0, 2]
objective_points: [1, 30]
army_points: [60, 100]
most_units: 4
units:
  porter: {kind: infantry, points: 20, move: 4, skill: 100, armour: 100, wounds: 5}
  wagon: {kind: vehicle, points: 20, move: 5, skill: 100, armour: 10, wounds: 3}
  tough_grunt: {extend: urban_grunt, points: 25, wounds: 6}
  tough_ranger: {extend: galactic_ranger, points: 25, wounds: 3}
  tough_marksman: {extend: marksman, points: 22, wounds: 6}
variation: 40%

missions: {convoy: 2, breakthrough: 2, assassination: 2, last_stand: 1, relief: 1, none: 1}
