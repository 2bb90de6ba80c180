format: 1
name: defender-v0
ruleset: mech
description: The defender of release 0.1, kept for suite mech-v0. It knows only open maps.
decisions:
  allocation:
    weights:
      damage: 1.0
      damage_potential: 0.3
      energy: -0.3
      energy_short: -0.4
      crew_short: -1.0
      absorbed: 0.5
      objective_distance: -1.5
      amount * battle.for_turn: 0.8
      amount * battle.for_repair: 1.0
      amount * battle.for_reactor: 1.0
      hazard: -2.0
  movement:
    weights:
      objective_distance: -4.0
      objective_gain: 1.0
      cover: 0.5
      damage: 0.4
      threat: -0.2
      hazard: -2.0
      angle: -0.1
      distance * unit.missile: -3.0
  facing:
    weights:
      damage: 1.0
      exposure: -0.5
      angle: -0.3
      objective_distance * unit.starship: -2.0
  targeting:
    weights:
      damage: 1.0
      kill_chance: 1.0
      damage * target_danger: 0.3
