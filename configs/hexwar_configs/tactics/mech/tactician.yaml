format: 1
name: tactician
ruleset: mech
description: Spends energy on what it can use, fights from cover and flanks, concentrates fire, and plays the objectives.
decisions:
  allocation:
    weights:
      damage: 0.747
      damage_potential: 0.269
      damage * battle.for_drive: -0.177
      damage * battle.for_sensors: -0.0706
      damage * distance: -0.0673
      angle * damage_potential: -0.457
      damage_potential * battle.foes_to_move: -0.514
      absorbed: 0.322
      energy: -0.585
      energy * unit.energy: 0.214
      energy * battle.progress: 1.13
      energy_short: -3.77
      energy_wasted: -1.31
      crew_short: -5.0
      hazard: -1.88
      amount * battle.for_drive: 2.5
      amount * battle.foes_to_move * battle.for_drive: -1.77
      amount * battle.for_drive * unit.reach: -0.289
      amount * battle.for_drive * unit.cover: -1.01
      amount * battle.for_drive * unit.starship: -0.083
      distance * battle.for_drive: -0.761
      objective_distance: -0.425
      amount * battle.for_turn: -0.185
      angle * battle.for_turn: -0.403
      amount * battle.for_turn * unit.starship: 1.53
      objective_distance * battle.score_lead: 1.37
      amount * battle.for_repair: 1.18
      amount * battle.for_reactor: 1.0
  movement:
    weights:
      damage: 1.11
      damage_potential: 0.102
      core_damage: 1.69
      threat: -0.92
      core_threat: -0.135
      exposure: -0.0994
      threat * unit.damage_taken: -0.111
      threat * battle.foes_to_move: 0.125
      exposure * battle.foes_to_move: -0.423
      damage * battle.foes_to_move: -0.754
      threat * battle.score_lead: -0.0869
      cover: 0.286
      cover * battle.foes_to_move: 0.472
      hazard: -1.87
      energy: -1.77
      objective_distance: -1.01
      objective_distance * battle.progress: -1.65
      objective_distance * battle.score_lead: -0.622
      objective_distance * unit.reach: 0.573
      objective_gain: 0.0521
      objective_gain * battle.progress: 0.0287
      distance: -0.387
      distance * unit.reach: 0.576
      distance * unit.loaded: -0.0931
      distance * unit.damage_taken: 2.67
      distance * battle.foes_to_move: 0.0332
      distance * distance: -0.357
      distance * unit.missile: -1.86
      threat * unit.missile: 0.0876
      angle: -0.0887
      angle * unit.starship: -0.418
      amount: 0.0465
      damage * unit.points: -0.107
      damage_potential * unit.points: 0.0102
      threat * unit.points: -0.0883
      objective_distance * unit.starship: -0.203
      objective_distance * battle.objective_lead: -0.368
      objective_gain * battle.score_lead: -0.377
      threat * unit.core: 0.081
      distance * unit.starship: -0.142
  facing:
    weights:
      damage: 0.549
      damage_potential: 0.138
      core_threat: -0.0678
      exposure: -0.583
      angle: -0.104
      angle * unit.starship: -0.0821
      objective_distance: -0.479
      objective_distance * unit.starship: -2.08
  targeting:
    weights:
      damage: 0.623
      core_damage: 0.974
      absorbed: -0.114
      kill_chance: 0.39
      kill_chance * target_danger: 0.00339
      damage * target_danger: 0.663
      damage * target_damage: -0.435
      aimed * damage: -1.17
      damage * distance: -0.631
      damage * battle.second_shooting: 0.0144
      recoil_saved: -9.11
