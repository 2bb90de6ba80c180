format: 1
name: sniper-v1
ruleset: galactic
description: The sniper as suite galactic-v1 plays it. These weights never change.
decisions:
  activation:
    weights:
      acts: 10.0
      best_damage * shoots_first: 0.943
      shoots_first: -0.0626
  movement:
    weights:
      best_damage: 0.282
      cover: 0.0768
      cover * exposure: 0.245
      damage: 2.58
      damage * distance: 0.834
      exposure: -0.332
      goal_progress: 1.06
      melee_threat: -0.194
      shot_route: -0.218
      threat: -1.11
  targeting:
    weights:
      damage: 0.559
      kill_chance * threat: 1.25
  melee:
    weights:
      damage: 1.96
      damage * distance: -3.12
