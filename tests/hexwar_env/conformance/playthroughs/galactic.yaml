# The golden playthrough's scenario, and the small one of many tests. It takes nothing from the library.
name: parade_ground
ruleset: galactic
rounds: 4
terrain:
  open: {symbol: "."}
  rubble: {symbol: r, cost: 2, cover: 20}
  wall: {symbol: W, impassable: true, blocks_sight: true}
map:
  rows: |
    . . r . . . . .
     . . . W . r . .
    . r . . . . . .
     . . . . r . . .
objectives:
  - {at: [3, 2], radius: 1, points: 5}
  - {at: [5, 1], points: 3}
units:
  trooper:
    kind: infantry
    points: 10
    move: 2
    skill: 60
    armour: 40
    wounds: 2
    melee_skill: 60
    weapons:
      rifle: {range: 5, shots: 2}
      rocket: {range: 6, penetration: 40, sequence: stationary}
  brawler:
    kind: infantry
    points: 15
    move: 3
    skill: 60
    armour: 50
    wounds: 2
    melee_skill: 20
    melee_weapon: {penetration: 60}
    weapons:
      pistol: {range: 3, sequence: move_first}
  carrier:
    kind: vehicle
    points: 30
    move: 3
    skill: 50
    armour: 10
    wounds: 2
    weapons:
      gun: {range: 6, penetration: 80, damage: 2, sequence: shoot_first}
sides:
  - name: red
    units:
      - {type: carrier, name: anvil, at: [0, 1]}
      - {type: brawler, name: fox}
  - name: blue
    units:
      - {type: trooper, name: tern, at: [7, 2]}
      - {type: trooper, name: wren}
      - {type: brawler, name: wasp}
