format: 1
name: tactician-v0
ruleset: mech
description: The tactician of release 0.1, kept for suite mech-v0. It knows only open maps.
decisions:
  allocation:
    weights:
      damage: 1.17
      damage_potential: 0.0447
      damage * battle.for_drive: -0.136
      damage * battle.for_sensors: -0.263
      damage * distance: -0.278
      angle * damage_potential: 0.0568
      damage_potential * battle.foes_to_move: -0.0756
      absorbed: 0.0623
      energy: -0.444
      energy * unit.energy: -0.0294
      energy * battle.progress: 0.358
      energy_short: -3.51
      energy_wasted: -0.603
      crew_short: -5.0
      hazard: -1.88
      amount * battle.for_drive: 3.53
      amount * battle.foes_to_move * battle.for_drive: -0.775
      amount * battle.for_drive * unit.reach: -1.35
      amount * battle.for_drive * unit.cover: -1.05
      amount * battle.for_drive * unit.starship: -0.00416
      distance * battle.for_drive: -1.16
      objective_distance: -0.0174
      amount * battle.for_turn: -0.111
      angle * battle.for_turn: -0.31
      amount * battle.for_turn * unit.starship: 2.29
      objective_distance * battle.score_lead: 0.152
      amount * battle.for_repair: 0.225
      amount * battle.for_reactor: 1.0
  movement:
    weights:
      damage: -0.0609
      damage_potential: 0.163
      core_damage: 0.764
      threat: -0.372
      core_threat: 0.0634
      exposure: -0.0805
      threat * unit.damage_taken: -0.274
      threat * battle.foes_to_move: 0.00763
      exposure * battle.foes_to_move: -0.214
      damage * battle.foes_to_move: -0.106
      threat * battle.score_lead: -0.000882
      cover: 0.0698
      cover * battle.foes_to_move: 0.482
      hazard: -0.848
      energy: -0.839
      objective_distance: -0.419
      objective_distance * battle.progress: -0.779
      objective_distance * battle.score_lead: -0.0382
      objective_distance * unit.reach: 0.515
      objective_gain: -0.0169
      objective_gain * battle.progress: 0.087
      distance: -0.205
      distance * unit.reach: 0.261
      distance * unit.loaded: -0.0301
      distance * unit.damage_taken: 1.21
      distance * battle.foes_to_move: 0.028
      distance * distance: -0.443
      distance * unit.missile: -2.77
      threat * unit.missile: 0.0416
      angle: 0.00987
      angle * unit.starship: 0.0866
      amount: 0.037
      damage * unit.points: 0.0703
      damage_potential * unit.points: -0.132
      threat * unit.points: -0.131
      objective_distance * unit.starship: 0.161
      objective_distance * battle.objective_lead: -0.0598
      objective_gain * battle.score_lead: -0.0234
      threat * unit.core: 0.22
      distance * unit.starship: -0.271
      sure_damage: 0.509
      sure_threat: -0.45
      lethality: 0.254
      looming: -0.164
      looming * unit.damage_taken: 0.0246
      looming * battle.score_lead: -0.00766
      sure_threat * unit.damage_taken: -0.205
  facing:
    weights:
      damage: 0.814
      damage_potential: 0.17
      core_threat: -1.28
      exposure: -0.0108
      angle: -0.202
      angle * unit.starship: -0.05
      objective_distance: -0.856
      objective_distance * unit.starship: -0.54
  targeting:
    weights:
      damage: 0.1
      core_damage: 0.128
      absorbed: -0.403
      kill_chance: 0.224
      kill_chance * target_danger: -0.0454
      damage * target_danger: 0.382
      damage * target_damage: 0.424
      aimed * damage: -0.391
      damage * distance: 0.116
      damage * battle.second_shooting: -0.0223
      recoil_saved: -10.0
