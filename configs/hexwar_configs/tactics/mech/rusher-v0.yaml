format: 1
name: rusher-v0
ruleset: mech
description: The rusher of release 0.1, kept for suite mech-v0. It knows only open maps.
decisions:
  allocation:
    weights:
      damage: 1.0
      damage_potential: 0.3
      energy: -0.3
      energy_short: -0.5
      crew_short: -1.0
      amount: 0.8
      distance * battle.for_drive: -0.3
      absorbed: 0.1
  movement:
    weights:
      damage: 1.0
      damage_potential: 0.5
      distance: -1.5
      angle: -0.2
      hazard: -1.0
  facing:
    weights:
      damage: 1.0
      damage_potential: 0.1
      angle: -0.3
  targeting:
    weights:
      damage: 1.0
      kill_chance: 1.0
      damage * distance: -0.5
