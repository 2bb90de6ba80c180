format: 1
name: rusher
ruleset: galactic
description: Runs at the nearest enemy, fires what it can on the way, and charges whenever it may.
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
