format: 1
name: tactician
ruleset: galactic
description: Picks the weapon for the armour, shoots and ducks out of sight, charges at good odds, and plays the objectives.
decisions:
  activation:
    weights:
      acts: 9.81
      damage: 1.29
      distance: -0.64
      shoots_first: 0.292
      damage * shoots_first: 1.67
      damage_potential * shoots_first: -2.62
      shoots_first * threat: -1.75
      damage_potential * forfeits_move: 2.25
  movement:
    weights:
      acts * unit.engaged: -0.124
      damage: 2.77
      damage_potential: 0.16
      melee_damage: -0.276
      threat: -0.582
      threat * battle.shoots_next: 0.174
      threat * battle.last_turn: 0.427
      exposure: -0.74
      exposure * battle.progress: 0.3
      melee_threat: -0.0573
      cover: 0.0915
      objective_distance: -0.46
      objective_distance * battle.progress: -0.0799
      objective_distance * battle.score_lead: 0.177
      objective_distance * unit.points: -0.414
      objective_distance * unit.reach: -0.0838
      objective_gain: 0.0385
      distance: -0.224
      distance * unit.reach: -0.0813
      acts: -0.00271
      melee_damage * unit.melee: 0.338
      threat * battle.score_lead: -3.0
      distance * battle.score_lead: 1.5
      exposure * battle.score_lead: -3.0
      exposure * unit.vehicle: -0.279
      exposure * battle.shoots_next: 0.0324
      damage_potential * unit.reach: -0.105
      objective_gain * battle.progress: 0.4
      distance * unit.melee: 0.0713
  targeting:
    weights:
      damage: 0.961
      damage * objective_distance: 0.0564
      kill_chance: 0.168
      kill_chance * threat: 0.589
      exposure * kill_chance: 0.00389
      kill_chance * melee_threat: -0.259
  melee:
    weights:
      damage: 1.28
      charge_chance * threat: 0.0192
      charge_chance * unit.firepower: -0.162
      melee_threat: 0.169
      exposure: -0.125
      cover: 0.0842
      objective_distance: -0.257
