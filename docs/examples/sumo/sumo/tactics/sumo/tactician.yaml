ruleset: sumo
description: Takes the centre, keeps clear of edges, and shoves whoever it can hurt or push off the centre.
decisions:
  activate:
    weights: {acts: 1, damage: 2, peril: 1}
  movement:
    weights: {damage: 3, peril: -2, clears: 0.5, objective_gain: 0.5, objective_distance: -3}
  shove:
    weights: {acts: -0.2, damage: 3, clears: 1, target_peril: 0.5}
