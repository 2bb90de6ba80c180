format: 1
name: tactician-v0
ruleset: galactic
description: The tactician of release 0.1, kept for suite galactic-v0. It knows only open maps.
decisions:
  activation:
    weights:
      acts: 100.0  # on any map, every model is used
      damage: 8.87
      distance: -1.63
      shoots_first: -0.1
      damage * shoots_first: 6.0
      damage_potential * shoots_first: -5.5
      shoots_first * threat: 1.0
      damage_potential * forfeits_move: 3.26
  movement:
    weights:
      acts * unit.engaged: 0.0933
      damage: 3.47
      damage_potential: 0.0586
      melee_damage: -0.472
      threat: -1.0
      threat * battle.shoots_next: 0.65
      threat * battle.last_turn: 1.17
      exposure: -0.27
      exposure * battle.progress: 0.00341
      melee_threat: 0.0316
      cover: 0.0643
      objective_distance: -0.0418
      objective_distance * battle.progress: -0.912
      objective_distance * battle.score_lead: -2.29
      objective_distance * unit.points: -0.052
      objective_distance * unit.reach: -0.263
      objective_gain: 0.0355
      distance: -0.0491
      distance * unit.reach: -0.0141
      acts: 0.231
      melee_damage * unit.melee: 0.18
      threat * battle.score_lead: 0.0204
      distance * battle.score_lead: 0.297
      exposure * battle.score_lead: -1.46
      exposure * unit.vehicle: -0.263
      exposure * battle.shoots_next: -0.0513
      damage_potential * unit.reach: 0.0922
      objective_gain * battle.progress: 0.0503
      distance * unit.melee: -0.365
  targeting:
    weights:
      damage: 0.431
      damage * objective_distance: 0.212
      kill_chance: -0.056
      kill_chance * threat: 1.83
      exposure * kill_chance: -0.0521
      kill_chance * melee_threat: -0.00622
  melee:
    weights:
      damage: 1.29
      charge_chance * threat: -0.078
      charge_chance * unit.firepower: -0.102
      melee_threat: 0.25
      exposure: -0.0164
      cover: 0.068
      objective_distance: -0.145
