format: 1
name: sniper
ruleset: galactic
description: Keeps its distance, shoots from cover, and fights hand to hand only when caught.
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
      # Only weapon effects make these other than 0.
      blast_taken: -1.5
  targeting:
    weights:
      damage: 0.559
      kill_chance * threat: 1.25
      # Only weapon effects make these other than 0.
      blast_dealt: 0.7
      blast_taken: -1.0
  melee:
    weights:
      damage: 1.96
      damage * distance: -3.12
