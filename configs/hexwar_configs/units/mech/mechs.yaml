# Hit weights are [front, left, right, rear]. From behind, over half of all hits land on the torso.
ruleset: mech
units:
  lancer:
    kind: mech
    role: All-rounder. A laser for the approach, an autocannon up close, and never quite enough energy for both.
    points: 100
    to_hit: 12
    initiative: 1
    battery: 10
    locations:
      torso:
        ap: 16
        weights: [6, 5, 5, 11]
        abilities:
          frame: {kind: vital}
          reactor: {kind: reactor, output: 6}
      head:
        ap: 5
        weights: [1, 1, 1, 1]
        abilities:
          radar: {kind: sensors, energy: 1, bonus: 1}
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
          right_stride: {kind: drive, mode: legs, energy: 1, move: 2}
      left_arm:
        ap: 7
        weights: [3, 5, 0, 0]
        abilities:
          laser: {kind: weapon, energy: 2, charges: 2, damage: 6, range: 7, arc: wide, falloff: 4, recoil: 1, accuracy: 1, energy_attack: true}
      right_arm:
        ap: 7
        weights: [3, 0, 5, 0]
        abilities:
          autocannon: {kind: weapon, energy: 1, charges: 4, damage: 4, range: 4, recoil: 2, accuracy: 2}
      back:
        ap: 5
        weights: [0, 1, 1, 4]
        abilities:
          barrier: {kind: shield, energy: 1, charges: 2, absorbs: 4}

  mauler:
    kind: mech
    role: Brawler. Thick armour and crushing damage within three hexes, harmless beyond them.
    points: 85
    to_hit: 11
    initiative: 0
    battery: 9
    locations:
      torso:
        ap: 21
        weights: [6, 5, 5, 11]
        abilities:
          frame: {kind: vital}
          reactor: {kind: reactor, output: 6}
      head:
        ap: 6
        weights: [1, 1, 1, 1]
        abilities:
          rangefinder: {kind: sensors, energy: 1, bonus: 1}
      hips:
        ap: 8
        weights: [2, 1, 1, 2]
        abilities:
          gyro: {kind: turn, energy: 1, charges: 2, faces: 1}
      left_leg:
        ap: 8
        weights: [2, 3, 0, 1]
        abilities:
          left_stride: {kind: drive, mode: legs, energy: 1, move: 2}
      right_leg:
        ap: 8
        weights: [2, 0, 3, 1]
        abilities:
          right_stride: {kind: drive, mode: legs, energy: 1, move: 2}
      left_arm:
        ap: 9
        weights: [3, 5, 0, 0]
        abilities:
          scattergun: {kind: weapon, energy: 1, charges: 4, damage: 5, range: 3, recoil: 2, accuracy: 2}
      right_arm:
        ap: 9
        weights: [3, 0, 5, 0]
        abilities:
          piledriver: {kind: weapon, energy: 2, damage: 12, range: 1, arc: wide, accuracy: 1}
      back:
        ap: 6
        weights: [0, 1, 1, 4]
        abilities:
          deflector: {kind: shield, energy: 1, absorbs: 5}

  longbow:
    kind: mech
    role: Sniper. Saves energy for a railgun that reaches across the field but cannot fire at close quarters.
    points: 100
    to_hit: 12
    initiative: -1
    battery: 11
    locations:
      torso:
        ap: 13
        weights: [6, 5, 5, 11]
        abilities:
          frame: {kind: vital}
          reactor: {kind: reactor, output: 5}
      head:
        ap: 4
        weights: [1, 1, 1, 1]
        abilities:
          scope: {kind: sensors, energy: 1, charges: 2, bonus: 1}
      hips:
        ap: 5
        weights: [2, 1, 1, 2]
        abilities:
          gyro: {kind: turn, faces: 1}
      left_leg:
        ap: 5
        weights: [2, 3, 0, 1]
        abilities:
          left_stride: {kind: drive, mode: legs, energy: 1, move: 2}
      right_leg:
        ap: 5
        weights: [2, 0, 3, 1]
        abilities:
          right_stride: {kind: drive, mode: legs, energy: 1, move: 1}
      left_arm:
        ap: 6
        weights: [3, 5, 0, 0]
        abilities:
          sidearm: {kind: weapon, energy: 1, charges: 2, damage: 3, range: 3, arc: wide, recoil: 1, accuracy: 1}
      right_arm:
        ap: 6
        weights: [3, 0, 5, 0]
        abilities:
          railgun: {kind: weapon, energy: 3, charges: 2, damage: 9, min_range: 3, range: 10, recoil: 3, accuracy: 3}
      back:
        ap: 5
        weights: [0, 1, 1, 4]
        abilities:
          screen: {kind: shield, energy: 1, absorbs: 4}

  kestrel:
    kind: mech
    role: Scout. Hard to hit and quick to act, it jumps over anything to shoot at backs.
    points: 90
    to_hit: 14
    initiative: 3
    battery: 8
    locations:
      torso:
        ap: 11
        weights: [6, 5, 5, 11]
        abilities:
          frame: {kind: vital}
          reactor: {kind: reactor, output: 5}
      head:
        ap: 4
        weights: [1, 1, 1, 1]
        abilities:
          tracker: {kind: sensors, energy: 1, bonus: 1}
      hips:
        ap: 4
        weights: [2, 1, 1, 2]
        abilities:
          gyro: {kind: turn, faces: 2}
      left_leg:
        ap: 4
        weights: [2, 3, 0, 1]
        abilities:
          left_stride: {kind: drive, mode: legs, energy: 1, move: 2}
      right_leg:
        ap: 4
        weights: [2, 0, 3, 1]
        abilities:
          right_stride: {kind: drive, mode: legs, energy: 1, move: 2}
      left_arm:
        ap: 5
        weights: [3, 5, 0, 0]
        abilities:
          pulse_laser: {kind: weapon, energy: 1, charges: 2, damage: 4, range: 4, arc: wide, recoil: 2, accuracy: 2, energy_attack: true}
      right_arm:
        ap: 5
        weights: [3, 0, 5, 0]
        abilities:
          talon: {kind: weapon, energy: 2, damage: 7, range: 2, accuracy: 2}
      back:
        ap: 5
        weights: [0, 1, 1, 4]
        abilities:
          jump_pack: {kind: drive, mode: jets, energy: 2, move: 5}

  hailstorm:
    kind: mech
    role: Missile boat. Sends seekers round corners while its ammunition lasts, and swats small targets with flak.
    points: 145
    to_hit: 12
    initiative: 0
    battery: 9
    locations:
      torso:
        ap: 15
        weights: [6, 5, 5, 11]
        abilities:
          frame: {kind: vital}
          reactor: {kind: reactor, output: 5}
      head:
        ap: 5
        weights: [1, 1, 1, 1]
        abilities:
          fire_control: {kind: sensors, energy: 1, bonus: 1}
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
        ap: 7
        weights: [3, 5, 0, 0]
        abilities:
          left_rack: {kind: weapon, launches: seeker, energy: 2, ammo: 4, min_range: 3, range: 10, arc: wide}
      right_arm:
        ap: 7
        weights: [3, 0, 5, 0]
        abilities:
          right_rack: {kind: weapon, launches: seeker, energy: 2, ammo: 4, min_range: 3, range: 10, arc: wide}
      back:
        ap: 6
        weights: [0, 1, 1, 4]
        abilities:
          flak: {kind: weapon, energy: 1, charges: 3, damage: 2, range: 4, arc: turret, recoil: 1, accuracy: 4}

  bastion:
    kind: mech
    role: Tank. Slow and easy to hit, it sits on an objective behind a shield and mends itself.
    points: 85
    to_hit: 10
    initiative: -2
    battery: 12
    locations:
      torso:
        ap: 24
        weights: [6, 5, 5, 11]
        abilities:
          frame: {kind: vital}
          reactor: {kind: reactor, output: 7}
      head:
        ap: 6
        weights: [1, 1, 1, 1]
        abilities:
          aegis: {kind: shield, energy: 1, charges: 3, absorbs: 4}
      hips:
        ap: 8
        weights: [2, 1, 1, 2]
        abilities:
          gyro: {kind: turn, energy: 1, faces: 1}
      left_leg:
        ap: 9
        weights: [2, 3, 0, 1]
        abilities:
          left_stride: {kind: drive, mode: legs, energy: 1, move: 2}
      right_leg:
        ap: 9
        weights: [2, 0, 3, 1]
        abilities:
          right_stride: {kind: drive, mode: legs, energy: 1, move: 1}
      left_arm:
        ap: 9
        weights: [3, 5, 0, 0]
        abilities:
          plasma_cannon: {kind: weapon, energy: 3, charges: 2, damage: 9, range: 5, recoil: 2, accuracy: 2, energy_attack: true}
      right_arm:
        ap: 9
        weights: [3, 0, 5, 0]
        abilities:
          chaingun: {kind: weapon, energy: 1, charges: 3, damage: 3, range: 4, arc: wide, recoil: 1, accuracy: 1}
      back:
        ap: 7
        weights: [0, 1, 1, 4]
        abilities:
          welders: {kind: repair, energy: 1, charges: 2, restores: 2}
