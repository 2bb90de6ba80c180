format: 1
name: rusher-v1
ruleset: mech
description: The rusher as suite mech-v1 plays it. These weights never change.
decisions:
  allocation:
    weights:
      amount: 0.624
      amount * battle.for_turn * unit.thrusters: 1.22
      crew_short: -1.0
      damage: 0.528
      damage_forgone: -0.652
      damage_potential: 0.171
      distance * battle.for_drive: -0.346
      energy: -0.268
      energy_short: -0.847
      next_damage: 0.261
      shielded: 0.114
      shot_damage: 0.314
  movement:
    weights:
      angle: -0.211
      best_damage: 1.32
      damage: 1.19
      damage_potential: 0.296
      enemy_progress: 0.845
      hazard: -1.21
      shot_route: -0.715
  facing:
    weights:
      angle: -0.163
      best_damage: 1.06
      damage: 0.701
      damage_potential: 0.105
      enemy_progress: 4.64
  targeting:
    weights:
      best_damage: 1.18
      damage: 1.37
      damage * distance: -0.269
      kill_chance: 0.952
