format: 1
name: tactician
ruleset: mech
description: Spends energy on what it can use, fights from cover and flanks, concentrates fire, and plays the objectives.
decisions:
  allocation:
    weights:
      damage: 0.709
      damage_potential: 0.39
      damage * battle.for_drive: -0.421
      damage * battle.for_sensors: -0.184
      damage * distance: -0.874
      angle * damage_potential: -0.358
      damage_potential * battle.foes_to_move: -0.261
      absorbed: 0.456
      energy: -1.35
      energy * unit.energy: 0.0767
      energy * battle.progress: 0.126
      energy_short: -1.35
      energy_wasted: -0.722
      crew_short: -1.0
      hazard: -2.0
      amount * battle.for_drive: 2.24
      amount * battle.foes_to_move * battle.for_drive: -0.931
      amount * battle.for_drive * unit.reach: -0.265
      amount * battle.for_drive * unit.cover: -0.588
      amount * battle.for_drive * unit.starship: 0.0
      distance * battle.for_drive: -0.183
      objective_distance: -0.278
      amount * battle.for_turn: 0.0425
      angle * battle.for_turn: -0.157
      amount * battle.for_repair: 0.6
      amount * battle.for_reactor: 1.0
  movement:
    weights:
      damage: 0.519
      damage_potential: 0.614
      core_damage: 0.828
      threat: -0.574
      core_threat: -0.434
      exposure: -0.528
      threat * unit.damage_taken: -0.105
      threat * battle.foes_to_move: 0.166
      exposure * battle.foes_to_move: -0.0789
      damage * battle.foes_to_move: -0.633
      threat * battle.score_lead: -0.287
      cover: 0.189
      cover * battle.foes_to_move: 0.431
      hazard: -1.5
      energy: -0.5
      objective_distance: -0.204
      objective_distance * battle.progress: -1.18
      objective_distance * battle.score_lead: 0.574
      objective_distance * unit.reach: 0.24
      objective_gain: 0.155
      objective_gain * battle.progress: 0.191
      distance: -0.431
      distance * unit.reach: 1.08
      distance * unit.loaded: 0.0526
      distance * unit.damage_taken: 0.437
      distance * battle.foes_to_move: 0.299
      distance * distance: -0.018
      distance * unit.missile: -3.0
      threat * unit.missile: 0.0
      angle: -0.437
      angle * unit.starship: 0.0
      amount: -0.0383
  facing:
    weights:
      damage: 0.899
      damage_potential: 0.192
      core_threat: -1.23
      exposure: -0.254
      angle: -0.259
      angle * unit.starship: 0.0
      objective_distance: -0.231
      objective_distance * unit.starship: -1.0
  targeting:
    weights:
      damage: 1.14
      core_damage: -0.391
      absorbed: -0.397
      kill_chance: 0.777
      kill_chance * target_danger: 0.097
      damage * target_danger: 0.539
      damage * target_damage: 1.39
      aimed * damage: 0.294
      damage * distance: 0.134
      damage * battle.second_shooting: 0.543
      recoil_saved: -9.3
