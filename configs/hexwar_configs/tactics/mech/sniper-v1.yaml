format: 1
name: sniper-v1
ruleset: mech
description: The sniper as suite mech-v1 plays it. These weights never change.
decisions:
  allocation:
    weights:
      amount: 1.15
      amount * battle.for_turn * unit.thrusters: 1.7
      crew_short: -5.0
      damage: 0.315
      damage_forgone: -0.639
      damage_potential: 0.191
      energy: -0.4
      energy_short: -0.306
      hazard: -2.44
      next_damage: 0.141
      shielded: 0.249
      shot_damage: 0.81
  movement:
    weights:
      angle: -0.0526
      best_damage: 0.955
      cover: 0.0514
      cover * exposure: 0.252
      damage: 0.52
      damage * distance: 0.76
      damage_potential: 0.515
      enemy_progress * unit.missile: 2.28
      exposure: -0.939
      goal_progress: 0.972
      hazard: -1.06
      shot_route: -0.591
      threat: -0.7
  facing:
    weights:
      angle: -0.247
      best_damage: 0.8
      damage: 0.521
      damage_potential: 0.096
      enemy_progress: 3.79
      goal_progress: 1.05
  targeting:
    weights:
      best_damage: 1.43
      damage: 1.5
      damage * target_damage: 1.24
      kill_chance: 0.814
      recoil_saved: -10.0
