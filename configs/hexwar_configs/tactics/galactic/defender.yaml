format: 1
name: defender
ruleset: galactic
description: Makes for the objective, digs into cover, and shoots or charges whatever comes onto it.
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
      # Only weapon effects make these other than 0.
      blast_taken: -1.5
  targeting:
    weights:
      damage: 0.867
      damage * objective_distance: -0.108
      kill_chance: 0.361
      # Only weapon effects make these other than 0.
      blast_dealt: 1.0
      blast_taken: -1.5
  melee:
    weights:
      damage: 1.49
      melee_threat: -0.272
      objective_distance: -1.87
