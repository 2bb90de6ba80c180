format: 1
name: sniper
ruleset: mech
description: Keeps its distance, shoots from cover, and picks off the wounded.
extend: sniper-v1
decisions:
  allocation:
    weights:
      goal_progress * battle.goal_exit: 10.0
  movement:
    weights:
      blast_taken: -0.4
      goal_progress * battle.goal_exit: 20.0
      leaves: -5.0
      leaves * battle.goal_exit: 100.0
      goal_progress * battle.goal_urgency: 3.0
  targeting:
    weights:
      blast_dealt: 1.9
      blast_taken: -2.8
  deployment:
    weights:
      cover: 1.0
      distance: 0.2
      goal_progress: 0.5
