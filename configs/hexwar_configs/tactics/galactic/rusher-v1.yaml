format: 1
name: rusher-v1
ruleset: galactic
description: The rusher as suite galactic-v1 plays it. These weights never change.
decisions:
  activation:
    weights:
      acts: 10.0
      best_damage: 1.22
      distance: -0.773
      shoots_first: -0.0471
  movement:
    weights:
      damage: 1.41
      enemy_progress: 0.786
      melee_damage: 1.08
      shot_route: -0.337
  targeting:
    weights:
      damage: 0.52
      kill_chance: 0.499
  melee:
    weights:
      charge_chance: 0.0531
      damage: 1.02
