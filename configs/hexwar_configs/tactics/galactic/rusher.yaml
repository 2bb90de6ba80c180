format: 1
name: rusher
ruleset: galactic
description: Runs at the nearest enemy, fires what it can on the way, and charges whenever it may.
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
      # Only weapon effects make these other than 0.
      blast_taken: -1.5
  targeting:
    weights:
      damage: 0.52
      kill_chance: 0.499
      # Only weapon effects make these other than 0.
      blast_dealt: 0.8
      blast_taken: -1.2
  melee:
    weights:
      charge_chance: 0.0531
      damage: 1.02
