format: 1
name: tactician
ruleset: mech
description: Spends energy on what it can use, fights from cover and flanks, concentrates fire, and plays the objectives.
decisions:
  allocation:
    weights:
      damage: 0.399
      damage_potential: 0.686
      damage * battle.for_drive: -0.157
      damage * battle.for_sensors: -0.0298
      damage * distance: -0.343
      angle * damage_potential: -0.446
      damage_potential * battle.foes_to_move: -0.511
      absorbed: 0.14
      energy: -0.747
      energy * unit.energy: -0.0307
      energy * battle.progress: 0.407
      energy_short: -2.59
      energy_wasted: -0.813
      crew_short: -4.0
      hazard: -1.88
      amount * battle.for_drive: 2.7
      amount * battle.foes_to_move * battle.for_drive: -1.39
      amount * battle.for_drive * unit.reach: -0.235
      amount * battle.for_drive * unit.cover: -1.21
      amount * battle.for_drive * unit.starship: 0.361
      distance * battle.for_drive: -0.609
      objective_distance: -0.608
      amount * battle.for_turn: 0.0147
      angle * battle.for_turn: -0.372
      amount * battle.for_turn * unit.starship: 1.0
      objective_distance * battle.score_lead: 0.3
      amount * battle.for_repair: 1.17
      amount * battle.for_reactor: 1.0
  movement:
    weights:
      damage: 0.5
      damage_potential: 0.13
      core_damage: 0.495
      threat: -0.497
      core_threat: -0.088
      exposure: -0.383
      threat * unit.damage_taken: -0.0868
      threat * battle.foes_to_move: 0.0396
      exposure * battle.foes_to_move: -0.22
      damage * battle.foes_to_move: -0.406
      threat * battle.score_lead: 0.115
      cover: 0.158
      cover * battle.foes_to_move: 0.396
      hazard: -2.19
      energy: -0.465
      objective_distance: -0.6
      objective_distance * battle.progress: -1.5
      objective_distance * battle.score_lead: 0.769
      objective_distance * unit.reach: -0.0553
      objective_gain: 0.15
      objective_gain * battle.progress: 0.0833
      distance: -0.476
      distance * unit.reach: 0.55
      distance * unit.loaded: 0.142
      distance * unit.damage_taken: 0.669
      distance * battle.foes_to_move: -0.0652
      distance * distance: -0.0193
      distance * unit.missile: -3.08
      threat * unit.missile: 0.0237
      angle: -0.0575
      angle * unit.starship: -0.164
      amount: -0.0337
      damage * unit.points: 0
      damage_potential * unit.points: 0
      threat * unit.points: 0
      objective_distance * unit.starship: 0
      objective_distance * battle.objective_lead: 0.1
      objective_gain * battle.score_lead: 0
      threat * unit.core: 0
      distance * unit.starship: 0
  facing:
    weights:
      damage: 0.87
      damage_potential: 0.101
      core_threat: -0.376
      exposure: -0.311
      angle: -0.244
      angle * unit.starship: -0.0788
      objective_distance: -0.961
      objective_distance * unit.starship: -1.45
  targeting:
    weights:
      damage: 0.3
      core_damage: 0
      absorbed: -0.126
      kill_chance: 1.13
      kill_chance * target_danger: 0.078
      damage * target_danger: 0.241
      damage * target_damage: 1.33
      aimed * damage: -0.497
      damage * distance: 0.0461
      damage * battle.second_shooting: 0.334
      recoil_saved: -10.7
