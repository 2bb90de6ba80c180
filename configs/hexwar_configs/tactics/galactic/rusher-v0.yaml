format: 1
name: rusher-v0
ruleset: galactic
description: The rusher of release 0.1, kept for suite galactic-v0. It knows only open maps.
decisions:
  activation:
    weights:
      acts: 10.0
      distance: -0.5
      shoots_first: -0.05
      damage: 1.0
  movement:
    weights:
      damage: 2.0
      melee_damage: 2.0
      distance: -1.5
  targeting:
    weights:
      damage: 1.0
      kill_chance: 0.5
  melee:
    weights:
      damage: 1.0
      charge_chance: 0.1
