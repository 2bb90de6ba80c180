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
      acts * unit.engaged: -0.2
      damage: 2.0
      damage_potential: 0.4
      melee_damage: 1.1
      threat: -0.9
      threat * battle.shoots_next: 0.5
      threat * battle.last_turn: 0.4
      exposure: -0.3
      exposure * battle.progress: 0.2
      melee_threat: -0.3
      cover: 0.1
      objective_distance: -0.4
      objective_distance * battle.progress: -0.2
      objective_distance * battle.score_lead: 0.3
      objective_distance * unit.points: -0.05
      objective_distance * unit.reach: 0.1
      objective_gain: 0.3
      distance: -0.5
      distance * unit.reach: 0.1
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
