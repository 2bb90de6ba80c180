format: 1
name: tactician-v1
ruleset: mech
description: The tactician as suite mech-v1 plays it. These weights never change.
decisions:
  allocation:
    weights:
      amount * battle.for_drive: 2.19
      amount * battle.for_reactor: 0.25
      amount * battle.for_repair: 0.497
      amount * battle.for_turn: 0.136
      amount * battle.for_drive * battle.incoming: 0.0442
      amount * battle.for_drive * battle.shot_in_reach: -0.108
      amount * battle.for_drive * unit.cover: 0.114
      amount * battle.for_drive * unit.damage_taken: 0.635
      amount * battle.for_drive * unit.reach: -0.517
      amount * battle.for_turn * battle.shot_in_reach: -0.372
      amount * battle.for_turn * unit.thrusters: 0.968
      angle * battle.for_turn: -0.218
      crew_short: -5.0
      damage: 0.312
      damage * battle.for_drive: -0.0305
      damage * battle.for_sensors: -0.975
      damage * distance: -0.0895
      damage_forgone: -0.427
      damage_potential: 0.0457
      damage_potential * angle: 0.057
      damage_potential * battle.foes_to_move: -0.0622
      damage_potential * battle.incoming: 0.0272
      damage_potential * battle.shot_in_reach: -0.0772
      distance * battle.for_drive: -0.34
      energy: -0.588
      energy * battle.shot_in_reach: 0.0732
      energy * unit.damage_taken: 0.412
      energy_short: -0.557
      energy_wasted: -1.1
      goal_progress: 0.214
      hazard: -0.41
      next_damage: 0.593
      shielded: 0.128
      shot_damage: 1.16
      shot_damage * angle: -0.0345
      shot_damage * battle.foes_to_move: 0.116
      shot_damage * battle.for_drive: -0.203
      shot_damage * battle.for_sensors: -0.585
      shot_damage * battle.for_turn: 0.0535
      shot_damage * battle.incoming: -0.0175
      shot_damage * shot_route: -0.34
      shot_damage * unit.energy: 0.0905
  movement:
    weights:
      amount: 0.125
      angle * battle.foes_to_move: -0.27
      best_damage: 0.403
      core_damage: 0.593
      core_threat: -0.0717
      cover: -0.033
      cover * battle.foes_to_move: 0.107
      cover * battle.winning: 0.1
      cover * looming: 0.165
      damage: -0.055
      damage * battle.foes_to_move: -0.061
      damage_potential * unit.points: 0.0176
      enemy_progress * distance: 0.113
      enemy_progress * battle.foes_to_move: -0.148
      enemy_progress * battle.goal_covered: 0.0628
      enemy_progress * battle.goal_worth: -0.502
      enemy_progress * battle.progress: 0.278
      enemy_progress * battle.winning: -0.103
      enemy_progress * unit.damage_taken: -1.33
      enemy_progress * unit.missile: 0.54
      enemy_progress * unit.points: -0.122
      enemy_progress * battle.progress * battle.winning: -0.213
      energy: -0.675
      exposure * battle.foes_to_move: -0.173
      goal_progress: 0.458
      goal_progress * distance: 0.191
      goal_progress * battle.goal_contested: -0.552
      goal_progress * battle.goal_covered: -0.0948
      goal_progress * battle.goal_moves: 0.66
      goal_progress * battle.goal_open: 0.083
      goal_progress * battle.goal_worth: 0.73
      goal_progress * battle.winning: 0.106
      hazard: -0.495
      hazard * battle.rounds_left: -0.153
      hazard * unit.damage_taken: 0.248
      lethality: 0.133
      looming: -0.116
      looming * angle: -0.0895
      looming * battle.final_lead: 0.0467
      looming * battle.goal_open: -0.029
      looming * battle.winning: -0.0207
      looming * unit.core: 0.0149
      looming * unit.damage_taken: -0.108
      looming * unit.points: -0.0265
      objective_gain: 0.0532
      objective_gain * battle.progress: 0.077
      shot_route: -0.472
      shot_route * battle.winning: 0.08
      shot_route * unit.damage_taken: 0.232
      shot_route * unit.loaded: -0.0975
      sure_damage: 0.662
      sure_threat: -0.4
      sure_threat * battle.final_lead: -0.137
      sure_threat * battle.goal_open: -0.0226
      sure_threat * battle.winning: -0.041
      threat: -0.403
      threat * unit.core: 0.151
      threat * unit.damage_taken: -0.0628
      threat * unit.points: -0.087
  facing:
    weights:
      angle: -0.159
      angle * unit.thrusters: 0.101
      best_damage: 0.433
      core_threat: -1.76
      damage: 0.615
      damage_potential: 0.0451
      enemy_progress: 2.43
      exposure: -0.0635
      goal_progress: 4.48
  targeting:
    weights:
      absorbed: -0.471
      aimed * damage: -0.355
      best_damage: 0.879
      damage: 0.05
      damage * target_damage: 0.345
      damage * target_danger: 0.178
      damage * target_worth: 1.1
      kill_chance: 0.263
      kill_chance * target_danger: -0.0553
      kill_chance * target_worth: 0.335
      recoil_saved: -10.0
