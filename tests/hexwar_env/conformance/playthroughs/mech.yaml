# The golden playthrough's scenario, and the small one of many tests. It takes nothing from the library.
name: proving_ground
ruleset: mech
rounds: 4
terrain:
  open: {symbol: "."}
  woods: {symbol: w, cost: 2, cover: 2}
  rock: {symbol: R, impassable: true, blocks_sight: true}
  lava: {symbol: L, effect: {damage: 2}}
  storm: {symbol: i, cover: 1, effect: {drain: 2}}
  node: {symbol: p, effect: {charge: 3}}
map:
  rows: |
    . . w . i . .
     . p . L . w .
    . i . R . p .
     . w L . . i .
objectives:
  - {at: [2, 2], radius: 1, points: 5}
  - {at: [5, 1], points: 3}
units:
  walker:
    kind: mech
    points: 50
    to_hit: 12
    initiative: 1
    battery: 9
    locations:
      torso: {ap: 12, weights: [3, 1, 1, 4], abilities: {frame: {kind: vital}, core: {kind: reactor, output: 7}}}
      head: {ap: 5, abilities: {pilot: {kind: vital}}}
      left_arm:
        ap: 4
        weights: [2, 4, 0, 1]
        abilities:
          laser: {kind: weapon, energy: 1, charges: 2, damage: 4, range: 6, arc: wide, falloff: 3, energy_attack: true}
      right_arm:
        ap: 4
        weights: [2, 0, 4, 1]
        abilities:
          cannon: {kind: weapon, energy: 1, charges: 3, ammo: 5, damage: 3, range: 5, recoil: 1, accuracy: 1}
      legs: {ap: 5, abilities: {stride: {kind: drive, mode: legs, energy: 1, charges: 2, move: 1}}}
      hips: {ap: 4, abilities: {gyro: {kind: turn, faces: 1}}}
      back: {ap: 3, abilities: {jump: {kind: drive, mode: jets, energy: 2, move: 3}}}
      mast: {ap: 2, abilities: {radar: {kind: sensors, energy: 1, bonus: 1}}}
  cutter:
    kind: starship
    points: 60
    to_hit: 11
    battery: 8
    crew: 4
    locations:
      hull:
        ap: 16
        abilities:
          keel: {kind: vital}
          core: {kind: reactor, output: 5}
          screen: {kind: shield, energy: 1, absorbs: 3}
      bay:
        ap: 5
        abilities:
          tube: {kind: weapon, launches: dart, energy: 1, ammo: 2, range: 7, arc: turret, crew: 1}
          guns: {kind: weapon, energy: 1, charges: 2, damage: 4, range: 5, arc: broadside, dice: 3d8, crew: 1, extra_crew: 1}
      stern:
        ap: 5
        abilities:
          engine: {kind: drive, mode: thrusters, energy: 1, move: 2}
          helm: {kind: turn, faces: 1}
          menders: {kind: repair, restores: 2, extra_crew: 1}
  gnat:
    kind: swarm
    points: 10
    to_hit: 14
    locations:
      existence: {ap: 3, abilities: {body: {kind: vital}}}
      movement: {ap: 2, abilities: {wings: {kind: drive, mode: jets, move: 2}}}
      attacks: {ap: 2, abilities: {sting: {kind: weapon, charges: 2, damage: 2, range: 3, arc: turret}}}
  dart:
    kind: missile
    to_hit: 15
    fuel: 2
    locations:
      existence: {ap: 1, abilities: {casing: {kind: vital}}}
      movement: {ap: 1, abilities: {motor: {kind: drive, mode: jets, move: 3}}}
      attacks: {ap: 1, abilities: {warhead: {kind: weapon, damage: 7, range: 2, arc: turret, accuracy: 2}}}
sides:
  - name: red
    units:
      - {type: walker, name: anvil, at: [1, 1], facing: E}
      - {type: gnat, name: midge}
  - name: blue
    units:
      - {type: cutter, name: tern, at: [5, 2], facing: NW}
      - {type: gnat, name: wasp}
