format: 1
name: tactician
ruleset: mech
description: Spends energy on what it can use, fights from cover and flanks, concentrates fire, and plays the objectives.
decisions:
  allocation:
    weights:
      damage: 1.0
      damage_potential: 0.3
      damage * battle.for_drive: -0.5
      damage * battle.for_sensors: 0
      damage * distance: -1.0
      damage_potential * angle: -0.2
      damage_potential * battle.foes_to_move: -0.1
      absorbed: 0.25
      energy: -0.5
      energy * unit.energy: 0.2
      energy * battle.progress: 0.05
      energy_short: -0.5
      energy_wasted: -0.3
      crew_short: -1.0
      hazard: -2.0
      amount * battle.for_drive: 0.8
      amount * battle.for_drive * battle.foes_to_move: -0.2
      amount * battle.for_drive * unit.reach: -0.2
      amount * battle.for_drive * unit.cover: -0.2
      amount * battle.for_drive * unit.starship: 0
      distance * battle.for_drive: -0.1
      objective_distance: -0.5
      amount * battle.for_turn: 0.8
      angle * battle.for_turn: -0.5
      amount * battle.for_repair: 0.6
      amount * battle.for_reactor: 1.0
  movement:
    weights:
      damage: 0.8
      damage_potential: 0.6
      core_damage: 0.6
      threat: -0.5
      core_threat: -0.3
      exposure: -0.3
      threat * unit.damage_taken: -0.3
      threat * battle.foes_to_move: 0.2
      exposure * battle.foes_to_move: -0.1
      damage * battle.foes_to_move: -0.3
      threat * battle.score_lead: -0.3
      cover: 0.3
      cover * battle.foes_to_move: 0.2
      hazard: -1.5
      energy: -0.5
      objective_distance: -1.0
      objective_distance * battle.progress: -0.5
      objective_distance * battle.score_lead: 0.5
      objective_distance * unit.reach: 0.3
      objective_gain: 0.3
      objective_gain * battle.progress: 0.1
      distance: -0.4
      distance * unit.reach: 0.5
      distance * unit.loaded: 0
      distance * unit.damage_taken: 0.2
      distance * battle.foes_to_move: 0
      distance * distance: -0.05
      distance * unit.missile: -3.0
      threat * unit.missile: 0
      angle: -0.3
      angle * unit.starship: 0
      amount: -0.01
  facing:
    weights:
      damage: 1.0
      damage_potential: 0.15
      core_threat: -1.0
      exposure: -0.3
      angle: -0.3
      angle * unit.starship: 0
      objective_distance: -0.3
      objective_distance * unit.starship: -1.0
  targeting:
    weights:
      damage: 1.0
      core_damage: 1.0
      absorbed: -0.4
      kill_chance: 1.0
      kill_chance * target_danger: 0.1
      damage * target_danger: 0.3
      damage * target_damage: 1.0
      damage * aimed: -0.2
      damage * distance: 0
      damage * battle.second_shooting: 0.5
      recoil_saved: -10.0
