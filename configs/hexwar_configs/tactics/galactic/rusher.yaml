format: 1
name: rusher
ruleset: galactic
description: Runs at the nearest enemy, fires what it can on the way, and charges whenever it may.
extend: rusher-v1
decisions:
  movement:
    weights:
      blast_taken: -1.5
      goal_progress * battle.goal_exit: 20.0
      leaves: -5.0
      leaves * battle.goal_exit: 100.0
      goal_progress * battle.goal_hunt: 2.0
      goal_progress * battle.goal_hold: 1.5
  targeting:
    weights:
      blast_dealt: 0.8
      blast_taken: -1.2
      forfeits_move * battle.goal_exit: -100.0
  melee:
    weights:
      acts * battle.goal_exit: -5.0
  deployment:
    weights:
      distance: -1.0
      goal_progress * battle.goal_exit: 3.0
