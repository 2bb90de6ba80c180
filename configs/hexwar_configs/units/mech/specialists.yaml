# Units whose weapons have effects (M24). A family fields them only if it has the key `effects`.
ruleset: mech
units:
  bombard:
    kind: mech
    role: Artillery. Lobs shells over walls at whatever its friends can see, and catches all who stand close.
    points: 100
    to_hit: 11
    initiative: -1
    battery: 10
    locations:
      torso:
        ap: 15
        weights: [6, 5, 5, 11]
        abilities:
          frame: {kind: vital}
          reactor: {kind: reactor, output: 6}
      head:
        ap: 5
        weights: [1, 1, 1, 1]
        abilities:
          uplink: {kind: sensors, energy: 1, bonus: 1}
      hips:
        ap: 6
        weights: [2, 1, 1, 2]
        abilities:
          gyro: {kind: turn, faces: 1}
      left_leg:
        ap: 6
        weights: [2, 3, 0, 1]
        abilities:
          left_stride: {kind: drive, mode: legs, energy: 1, move: 2}
      right_leg:
        ap: 6
        weights: [2, 0, 3, 1]
        abilities:
          right_stride: {kind: drive, mode: legs, energy: 1, move: 1}
      left_arm:
        ap: 6
        weights: [3, 5, 0, 0]
        abilities:
          carbine: {kind: weapon, energy: 1, charges: 2, damage: 3, range: 3, arc: wide, recoil: 1, accuracy: 1}
      right_arm:
        ap: 6
        weights: [3, 0, 5, 0]
        abilities:
          flechettes: {kind: weapon, energy: 1, charges: 2, damage: 4, range: 4, arc: turret, recoil: 1, accuracy: 4, only_against: [swarm, missile]}
      back:
        ap: 7
        weights: [0, 1, 1, 4]
        abilities:
          howitzer: {kind: weapon, energy: 2, charges: 2, damage: 2d6, min_range: 2, range: 9, arc: wide, recoil: 1, accuracy: 1, blast: 1, indirect: true}

  stiletto:
    kind: mech
    role: Assassin. Poor from the front, deadly from behind, and now and then it finds a weak spot.
    points: 85
    to_hit: 13
    initiative: 3
    battery: 8
    locations:
      torso:
        ap: 12
        weights: [6, 5, 5, 11]
        abilities:
          frame: {kind: vital}
          reactor: {kind: reactor, output: 6}
      head:
        ap: 4
        weights: [1, 1, 1, 1]
        abilities:
          tracker: {kind: sensors, energy: 1, bonus: 1}
      hips:
        ap: 5
        weights: [2, 1, 1, 2]
        abilities:
          gyro: {kind: turn, faces: 2}
      left_leg:
        ap: 5
        weights: [2, 3, 0, 1]
        abilities:
          left_stride: {kind: drive, mode: legs, energy: 1, move: 3}
      right_leg:
        ap: 5
        weights: [2, 0, 3, 1]
        abilities:
          right_stride: {kind: drive, mode: legs, energy: 1, move: 2}
      left_arm:
        ap: 5
        weights: [3, 5, 0, 0]
        abilities:
          needler: {kind: weapon, energy: 1, charges: 2, damage: 5, range: 4, arc: wide, recoil: 2, flanking: {side: 3, rear: 5}}
      right_arm:
        ap: 5
        weights: [3, 0, 5, 0]
        abilities:
          spike: {kind: weapon, energy: 2, damage: 7, range: 2, arc: wide, flanking: {side: 1, rear: 3}, critical: {roll: 18, times: 2}}
      back:
        ap: 4
        weights: [0, 1, 1, 4]
        abilities:
          veil: {kind: shield, energy: 1, absorbs: 3}

  leech:
    kind: swarm
    role: Saboteur. Its bite is small, but leaves a mech or a ship short of energy.
    points: 24
    to_hit: 14
    initiative: 1
    locations:
      existence: {ap: 4, abilities: {body: {kind: vital}}}
      movement: {ap: 2, abilities: {rotors: {kind: drive, mode: jets, move: 4}, vanes: {kind: turn, faces: 3}}}
      attacks: {ap: 2, abilities: {siphon: {kind: weapon, damage: 3, range: 2, arc: wide, accuracy: 2, drain: 3}}}
