format: 1
name: sniper-v0
ruleset: mech
description: The sniper of release 0.1, kept for suite mech-v0. It knows only open maps.
decisions:
  allocation:
    weights:
      damage: 1.0
      damage_potential: 0.3
      energy: -0.3
      energy_short: -0.6
      crew_short: -1.0
      amount: 0.6
      absorbed: 0.2
      hazard: -2.0
  movement:
    weights:
      damage: 1.0
      damage_potential: 0.5
      damage * distance: 1.0
      threat: -0.8
      exposure: -0.5
      cover: 0.3
      hazard: -1.5
      objective_distance: -0.5
      angle: -0.2
      distance * unit.missile: -3.0
  facing:
    weights:
      damage: 1.0
      damage_potential: 0.1
      angle: -0.3
  targeting:
    weights:
      damage: 1.0
      kill_chance: 1.0
      damage * target_damage: 1.0
      recoil_saved: -10.0
