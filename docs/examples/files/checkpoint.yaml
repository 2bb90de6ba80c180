# yaml-language-server: $schema=../../schemas/galactic-scenario.json
name: checkpoint
ruleset: galactic
rounds: 6

terrain:
  sandbags: {symbol: b, cost: 2, cover: 25}

map:
  generate: {radius: 11, terrain: {sandbags: 10%, wall: 0.08}}

objectives:
  - {at: centre, radius: 2, points: 5}

units:
  sapper:
    kind: infantry
    points: 18
    move: 5
    skill: 55
    armour: 60
    melee_skill: 45
    melee_weapon: {penetration: 35, damage: 2}
    weapons:
      carbine: {range: 5, shots: 2}
      satchel: {range: 2, penetration: 25, damage: 3, sequence: move_first}

sides:
  - name: garrison
    units: [{type: urban_grunt, count: 4}, scout_car]
  - name: saboteurs
    units: [{type: sapper, count: 3}, marksman]
