format: 1
name: defender-v1
ruleset: mech
description: The defender as suite mech-v1 plays it. These weights never change.
decisions:
  allocation:
    weights:
      amount * battle.for_drive: 0.47
      amount * battle.for_reactor: 1.0
      amount * battle.for_repair: 1.28
      amount * battle.for_turn: 0.483
      amount * battle.for_turn * unit.thrusters: 1.32
      crew_short: -1.0
      damage: 0.266
      damage_forgone: -0.779
      damage_potential: 0.128
      energy: -0.156
      energy_short: -0.26
      goal_progress: 2.01
      hazard: -3.34
      next_damage: 0.375
      shielded: 0.674
      shot_damage: 0.834
  movement:
    weights:
      angle: -0.123
      best_damage: 0.407
      cover: 0.281
      damage: 0.334
      enemy_progress * unit.missile: 3.18
      goal_progress: 2.08
      hazard: -2.51
      objective_gain: 0.896
      shot_route: -0.374
      shot_route * battle.winning: 0.415
      threat: -0.317
  facing:
    weights:
      angle: -0.178
      best_damage: 1.89
      damage: 1.03
      damage_potential: 0.0814
      enemy_progress: 1.16
      exposure: -0.577
      goal_progress: 7.54
  targeting:
    weights:
      best_damage: 0.773
      damage: 1.14
      damage * target_danger: 0.218
      kill_chance: 0.952
