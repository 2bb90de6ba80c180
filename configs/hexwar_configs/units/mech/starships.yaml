# No ship has the crew to work every station at once.
ruleset: mech
units:
  corvette:
    kind: starship
    role: Raider. Quick on the helm, with a beam that fires ahead and flak against fighters and missiles.
    points: 100
    to_hit: 13
    initiative: 2
    battery: 10
    crew: 4
    locations:
      hull: {ap: 16, weights: [3, 4, 4, 5], abilities: {keel: {kind: vital}, core: {kind: reactor, output: 7}}}
      engines:
        ap: 8
        weights: [0, 1, 1, 4]
        abilities:
          main_drive: {kind: drive, mode: thrusters, energy: 1, charges: 2, move: 2, crew: 1, extra_crew: 1}
          helm: {kind: turn, energy: 1, faces: 2}
      prow:
        ap: 9
        weights: [5, 2, 2, 0]
        abilities:
          beam: {kind: weapon, energy: 2, charges: 2, damage: 7, range: 6, recoil: 2, accuracy: 1, energy_attack: true, crew: 1, extra_crew: 2}
      turret:
        ap: 6
        weights: [1, 2, 2, 1]
        abilities:
          flak: {kind: weapon, energy: 1, charges: 3, damage: 2, range: 3, arc: turret, recoil: 1, accuracy: 3, crew: 1}

  frigate:
    kind: starship
    role: Torpedo ship. Stands off behind its shield and makes the enemy spend shots on what it sends.
    points: 155
    to_hit: 12
    battery: 11
    crew: 5
    locations:
      hull: {ap: 19, weights: [3, 4, 4, 5], abilities: {keel: {kind: vital}, core: {kind: reactor, output: 7}}}
      engines:
        ap: 9
        weights: [0, 1, 1, 4]
        abilities:
          main_drive: {kind: drive, mode: thrusters, energy: 1, charges: 3, move: 1, crew: 1, extra_crew: 1}
          helm: {kind: turn, energy: 1, charges: 2, faces: 1, crew: 1}
      bay:
        ap: 9
        weights: [4, 2, 2, 0]
        abilities:
          tube: {kind: weapon, launches: torpedo, energy: 2, ammo: 4, min_range: 3, range: 10, arc: wide, crew: 1}
      turret:
        ap: 8
        weights: [2, 2, 2, 1]
        abilities:
          deck_gun: {kind: weapon, energy: 2, charges: 2, damage: 5, range: 6, arc: turret, falloff: 4, recoil: 1, accuracy: 1, crew: 1, extra_crew: 1}
          screen: {kind: shield, energy: 1, charges: 2, absorbs: 4, crew: 1}

  cruiser:
    kind: starship
    role: Ship of the line. Ponderous, but nothing survives long on its beam.
    points: 180
    to_hit: 10
    initiative: -2
    battery: 15
    crew: 7
    locations:
      hull: {ap: 30, weights: [4, 3, 3, 6], abilities: {keel: {kind: vital}, core: {kind: reactor, output: 10}}}
      engines:
        ap: 12
        weights: [0, 1, 1, 4]
        abilities:
          main_drive: {kind: drive, mode: thrusters, energy: 2, charges: 2, move: 1, crew: 1, extra_crew: 1}
          helm: {kind: turn, energy: 1, faces: 1, crew: 1, extra_crew: 1}
      gun_deck:
        ap: 16
        weights: [1, 4, 4, 1]
        abilities:
          broadside: {kind: weapon, energy: 2, charges: 4, damage: 7, range: 7, arc: broadside, dice: 5d6, recoil: 2, crew: 2, extra_crew: 2}
      prow:
        ap: 12
        weights: [5, 1, 1, 0]
        abilities:
          chaser: {kind: weapon, energy: 2, damage: 6, range: 8, falloff: 4, accuracy: 1, energy_attack: true, crew: 1}
          screen: {kind: shield, energy: 1, charges: 2, absorbs: 5, crew: 1}
      bridge:
        ap: 9
        abilities:
          plotting_room: {kind: sensors, energy: 1, bonus: 1, crew: 1}
          damage_control: {kind: repair, restores: 2, crew: 1, extra_crew: 2}
