# yaml-language-server: $schema=../../schemas/mech-units.json
ruleset: mech
units:
  digger:
    extend: mauler
    role: A mauler with a longer drill, and a jump pack in place of its shield.
    locations:
      right_arm: {abilities: {piledriver: {range: 2, damage: 10}}}
      back:
        abilities:
          deflector: null
          hopper: {kind: drive, mode: jets, energy: 2, move: 3}

  barge:
    kind: starship
    points: 70
    to_hit: 10
    initiative: -1
    battery: 8
    crew: 3
    locations:
      hull:
        ap: 14
        weights: [2, 3, 3, 4]
        abilities:
          spine: {kind: vital}
          boiler: {kind: reactor, output: 5}
          fans: {kind: drive, mode: thrusters, energy: 1, charges: 2, move: 1, crew: 1}
          rudder: {kind: turn, faces: 1}
      crane:
        ap: 6
        abilities:
          rivet_gun: {kind: weapon, energy: 1, charges: 3, damage: 3, range: 4, dice: 3d8, recoil: 1, crew: 1, extra_crew: 1}
          chute: {kind: weapon, launches: blasting_cap, energy: 2, ammo: 2, min_range: 2, range: 8, arc: turret}

  blasting_cap:
    kind: missile
    to_hit: 16
    fuel: 2
    locations:
      existence: {ap: 1, abilities: {shell: {kind: vital}}}
      movement: {ap: 1, abilities: {rocket: {kind: drive, mode: jets, move: 4}}}
      attacks: {ap: 1, abilities: {blast: {kind: weapon, damage: 8, range: 1, arc: turret}}}
