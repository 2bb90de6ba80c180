format: 1
name: defender-v0
ruleset: galactic
description: The defender of release 0.1, kept for suite galactic-v0. It knows only open maps.
decisions:
  activation:
    weights:
      acts: 10.0
      shoots_first: -0.05
      damage: 1.0
  movement:
    weights:
      objective_distance: -4.0
      objective_gain: 0.5
      cover: 0.3
      damage: 1.5
      threat: -0.2
  targeting:
    weights:
      damage: 1.0
      kill_chance: 0.3
      damage * objective_distance: -0.2
  melee:
    weights:
      damage: 1.0
      melee_threat: -0.5
      objective_distance: -2.0
