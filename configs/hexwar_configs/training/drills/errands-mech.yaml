name: errands-mech
ruleset: mech
description: Small missions for units that are slow to kill, so that only going for the goal wins.

size: [14, 32]
maps: {open: 5, streets: 1, river: 2, islands: 1}
ground: {water: lava, hazard: lava}
objectives: [0, 3]
side_objectives: [0, 2]
objective_points: [1, 30]
army_points: [270, 330]
most_units: 3
units:
  plated_lancer:
    extend: lancer
    locations: {torso: {ap: 90}, left_leg: {ap: 40}, right_leg: {ap: 40}, hips: {ap: 30}}
  barge:
    kind: starship
    points: 90
    to_hit: 8
    battery: 4
    crew: 3
    locations:
      hull:
        ap: 150
        abilities:
          keel: {kind: vital}
          reactor: {kind: reactor, output: 3}
          engine: {kind: drive, mode: thrusters, energy: 1, move: 3}
          rudder: {kind: turn, faces: 2}
          popgun: {kind: weapon, energy: 1, damage: 2, range: 3}
unit_types: [plated_lancer, barge, longbow]
variation: 40%

missions: {convoy: 1, breakthrough: 2, assassination: 2, last_stand: 1, relief: 2, none: 1}
