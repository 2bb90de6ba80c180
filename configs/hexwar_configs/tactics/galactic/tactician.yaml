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
      shoots_first * forfeits_move * damage_potential: -0.5
  movement:
    weights:
      damage: 2.0
      damage_potential: 0.4
      melee_damage: 1.2
      threat: -0.4
      exposure: -0.3
      melee_threat: -0.3
      threat * battle.last_turn: 0.4
      cover: 0.1
      objective_distance: -0.8
      objective_distance * battle.progress: -0.5
      objective_gain: 0.3
      distance: -0.1
  targeting:
    weights:
      damage: 1.0
      kill_chance: 0.2
      kill_chance * threat: 0.3
      kill_chance * melee_threat: 0.3
  melee:
    weights:
      damage: 1.0
      melee_threat: -0.5
      exposure: -0.2
      cover: 0.05
      objective_distance: -0.3
