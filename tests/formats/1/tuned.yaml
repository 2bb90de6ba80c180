# Tuned for 1 generations (1,024 games), with seed 0 and rules version 0. On fresh seeds:
#   duel, against tactician: 0.200 (0.073 to 0.422) in 20 games, from 0.200
format: 1
name: tuned
ruleset: mech
description: Runs at the nearest enemy and fires everything it has, whatever comes back.
decisions:
  allocation:
    temperature: 0.0
    weights:
      damage: 0.913
      damage_potential: 0.306
      energy: -0.198
      energy_short: -0.643
      crew_short: -1.0
      amount: 1.01
      distance * battle.for_drive: -0.308
      absorbed: 0.128
  movement:
    temperature: 0.0
    weights:
      damage: 1.11
      damage_potential: 0.44
      distance: -1.27
      angle: -0.238
      hazard: -1.0
  facing:
    temperature: 0.0
    weights:
      damage: 0.981
      damage_potential: 0.105
      angle: -0.342
  targeting:
    temperature: 0.0
    weights:
      damage: 0.999
      kill_chance: 1.01
      damage * distance: -0.233
