format: 1
name: defender
ruleset: mech
description: Makes for the objective, digs into cover behind its shields, and shoots whatever comes near.
extend: defender-v1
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
      at_goal * battle.goal_hold: 0.5
  targeting:
    weights:
      blast_dealt: 1.4
      blast_taken: -2.1
  deployment:
    weights:
      cover: 0.5
      goal_progress: 1.0
      at_goal: 0.3
