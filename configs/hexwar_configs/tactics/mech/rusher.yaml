format: 1
name: rusher
ruleset: mech
description: Runs at the nearest enemy and fires everything it has, whatever comes back.
extend: rusher-v1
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
      goal_progress * battle.goal_hunt: 2.0
      goal_progress * battle.goal_hold: 1.5
  facing:
    weights:
      goal_progress * battle.goal_exit: 20.0
  targeting:
    weights:
      blast_dealt: 1.5
      blast_taken: -2.2
  deployment:
    weights:
      distance: -1.0
      goal_progress * battle.goal_exit: 3.0
