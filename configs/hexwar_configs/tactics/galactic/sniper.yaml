format: 1
name: sniper
ruleset: galactic
description: Keeps its distance, shoots from cover, and fights hand to hand only when caught.
extend: sniper-v1
decisions:
  movement:
    weights:
      blast_taken: -1.5
      goal_progress * battle.goal_exit: 20.0
      leaves: -5.0
      leaves * battle.goal_exit: 100.0
      goal_progress * battle.goal_urgency: 3.0
  targeting:
    weights:
      blast_dealt: 0.7
      blast_taken: -1.0
      forfeits_move * battle.goal_exit: -100.0
  melee:
    weights:
      acts * battle.goal_exit: -5.0
  deployment:
    weights:
      cover: 1.0
      distance: 0.2
      goal_progress: 0.5
