format: 1
name: sniper-v0
ruleset: galactic
description: The sniper of release 0.1, kept for suite galactic-v0. It knows only open maps.
decisions:
  activation:
    weights:
      acts: 10.0
      shoots_first: -0.05
      shoots_first * damage: 1.0
  movement:
    weights:
      damage: 2.0
      damage * distance: 1.0
      damage_potential: 0.5
      threat: -0.8
      exposure: -0.2
      melee_threat: -0.3
      cover: 0.2
      objective_distance: -0.6
  targeting:
    weights:
      damage: 1.0
      kill_chance * threat: 1.0
  melee:
    weights:
      damage: 1.0
      damage * distance: -6.0
