format: 1
name: tactician
ruleset: galactic
description: Picks the weapon for the armour, shoots and ducks out of sight, charges at good odds, and plays the objectives.
decisions:
  activation:
    weights:
      acts: 10.0
      damage: 0.5
      distance: -0.1
      shoots_first: -0.02
      shoots_first * damage: 1.0
      shoots_first * damage_potential: -0.8
      shoots_first * threat: 0.02
      forfeits_move * damage_potential: -0.5
  movement:
    weights:
      acts * unit.engaged: -0.215
      damage: 2.32
      damage_potential: 0.227
      melee_damage: 0.6
      threat: -0.919
      threat * battle.shoots_next: 0.517
      threat * battle.last_turn: 0.426
      exposure: -0.419
      exposure * battle.progress: 0.152
      melee_threat: -0.42
      cover: 0.0413
      objective_distance: -0.378
      objective_distance * battle.progress: -0.105
      objective_distance * battle.score_lead: 0.978
      objective_distance * unit.points: -0.18
      objective_distance * unit.reach: -0.0413
      objective_gain: 0.0641
      distance: -0.223
      distance * unit.reach: 0.0284
      acts: 0.0276
      melee_damage * unit.melee: 0.3
      threat * battle.score_lead: -0.3
      exposure * battle.score_lead: -0.2
      exposure * unit.vehicle: 0.05
      exposure * battle.shoots_next: 0.05
      damage_potential * unit.reach: 0.05
      objective_gain * battle.progress: 0.1
      distance * unit.melee: -0.1
  targeting:
    weights:
      damage: 1.0
      damage * objective_distance: -0.1
      kill_chance: 0.2
      kill_chance * threat: 0.3
      kill_chance * exposure: 0.2
      kill_chance * melee_threat: 0.3
  melee:
    weights:
      damage: 1.0
      charge_chance * threat: 0.5
      charge_chance * unit.firepower: -0.1
      melee_threat: -0.1
      exposure: -0.3
      cover: 0.03
      objective_distance: -0.05
