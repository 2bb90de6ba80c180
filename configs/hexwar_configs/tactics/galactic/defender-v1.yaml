format: 1
name: defender-v1
ruleset: galactic
description: The defender as suite galactic-v1 plays it. These weights never change.
decisions:
  activation:
    weights:
      acts: 10.0
      best_damage: 1.3
      shoots_first: -0.0707
  movement:
    weights:
      cover: 0.081
      damage: 1.84
      goal_progress: 2.31
      objective_gain: 0.788
      shot_route: -0.665
      shot_route * battle.winning: 0.49
      threat: -0.204
  targeting:
    weights:
      damage: 0.867
      damage * objective_distance: -0.108
      kill_chance: 0.361
  melee:
    weights:
      damage: 1.49
      melee_threat: -0.272
      objective_distance: -1.87
