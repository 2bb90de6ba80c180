format: 1
name: defender
ruleset: galactic
description: Makes for the objective, digs into cover, and shoots or charges whatever comes onto it.
extend: defender-v1
decisions:
  movement:
    weights:
      blast_taken: -1.5
      goal_progress * battle.goal_exit: 20.0
      leaves: -5.0
      leaves * battle.goal_exit: 100.0
      at_goal * battle.goal_hold: 0.5
  targeting:
    weights:
      blast_dealt: 1.0
      blast_taken: -1.5
      forfeits_move * battle.goal_exit: -100.0
  melee:
    weights:
      acts * battle.goal_exit: -5.0
  deployment:
    weights:
      cover: 0.5
      goal_progress: 1.0
      at_goal: 0.3
