format: 1
name: tactician-v1
ruleset: galactic
description: The tactician as suite galactic-v1 plays it. These weights never change.
decisions:
  activation:
    weights:
      acts: 100.0  # on any map, every model is used
      best_damage * shoots_first: 8.99
      cover * shoots_first: -0.14
      damage: 10.1
      damage * distance: -4.52
      damage * objective_distance: 0.252
      damage_potential * distance: -1.94
      damage_potential * forfeits_move: 3.62
      damage_potential * shoots_first: -6.63
      distance: -0.6
      objective_distance: -0.639
      shoots_first: -0.345
      shoots_first * distance: -0.00635
      shoots_first * battle.winning: -0.0794
      threat: -2.09
  movement:
    weights:
      acts: 0.0229
      acts * unit.engaged: 0.0456
      best_damage: 0.139
      best_damage * battle.goal_covered: 0.113
      best_damage * unit.reach: 0.291
      cover: 0.155
      cover * goal_progress: 0.362
      cover * shot_route: -0.093
      damage: 5.07
      damage * distance: 0.401
      enemy_progress: 0.219
      enemy_progress * battle.final_lead: 0.172
      enemy_progress * battle.goal_covered: 0.0611
      enemy_progress * battle.goal_open: -0.17
      enemy_progress * battle.goal_worth: 0.163
      enemy_progress * battle.progress: 0.203
      enemy_progress * battle.winning: -0.0554
      enemy_progress * unit.melee: 0.0398
      enemy_progress * unit.points: 0.105
      enemy_progress * battle.progress * battle.winning: -0.0923
      enemy_progress * battle.winning * battle.winning: -0.0298
      exposure: -0.409
      exposure * battle.enemy_health: -0.0693
      exposure * battle.final_lead: -0.424
      exposure * battle.goal_open: -0.245
      exposure * battle.goal_worth: -0.833
      exposure * battle.last_turn: 0.0429
      exposure * battle.own_health: -0.0289
      exposure * battle.progress: 0.311
      exposure * battle.score_lead: -0.272
      exposure * battle.shoots_next: -0.0293
      exposure * unit.vehicle: -0.0521
      exposure * battle.progress * battle.winning: -0.0635
      goal_progress: 0.167
      goal_progress * exposure: -0.461
      goal_progress * battle.goal_contested: -0.0595
      goal_progress * battle.goal_covered: -0.103
      goal_progress * battle.goal_moves: 0.304
      goal_progress * battle.goal_open: 0.163
      goal_progress * battle.progress: 1.06
      goal_progress * battle.rounds_left: 0.242
      goal_progress * battle.score_lead: 0.187
      goal_progress * unit.reach: 0.342
      goal_progress * unit.vehicle: 0.095
      goal_progress * battle.goal_open * battle.winning: -0.118
      goal_progress * battle.goal_open * unit.points: 0.249
      melee_damage: 0.238
      melee_damage * distance: -0.58
      melee_damage * threat: 0.936
      melee_threat * exposure: -0.0997
      objective_gain: 0.248
      shot_route: -0.168
      shot_route * battle.goal_covered: -0.227
      shot_route * battle.goal_open: -0.143
      shot_route * battle.winning: 0.138
      threat: -1.65
      threat * battle.shoots_next: 0.5
      threat * battle.last_turn: 0.478
  targeting:
    weights:
      damage: 0.491
      damage * distance: 0.0359
      damage * exposure: 0.0341
      damage * forfeits_move: 0.0468
      damage * melee_threat: 0.847
      kill_chance * exposure: 0.0441
      kill_chance * threat: 4.03
  melee:
    weights:
      charge_chance: 0.0224
      charge_chance * target_worth: 0.31
      charge_chance * threat: -0.00349
      charge_chance * unit.firepower: 0.159
      charge_chance * unit.points: 0.066
      cover: 0.239
      damage: 1.04
      distance * battle.score_lead: -0.338
      distance * unit.objective_route: -0.192
      distance * unit.vehicle: -0.363
      exposure: -0.168
      hit_chance * melee_threat: 0.516
      kill_chance: 0.387
      kill_chance * threat: 0.428
      melee_threat * exposure: -0.211
