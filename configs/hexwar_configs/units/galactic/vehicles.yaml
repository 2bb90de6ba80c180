# On a vehicle a higher armour is better: it comes off the attacker's penetration roll.
ruleset: galactic
units:
  tank:
    kind: vehicle
    role: Battle tank. A missile for armour, fired before it moves, and a machine gun for infantry.
    points: 70
    move: 5
    skill: 50
    armour: 20
    wounds: 3
    weapons:
      missile: {range: 10, penetration: 30, damage: 2, sequence: shoot_first}
      machine_gun: {range: 6, shots: 3}

  mech:
    kind: vehicle
    role: Walker. Shoots on the move and stamps on whatever it reaches.
    points: 100
    move: 4
    skill: 50
    armour: 25
    wounds: 4
    melee_skill: 40
    melee_weapon: {penetration: 30, damage: 2}
    weapons:
      autocannon: {range: 7, shots: 2, penetration: 55}

  scout_car:
    kind: vehicle
    role: Raider. Fast and proof against rifles, but any real gun opens it.
    points: 35
    move: 7
    skill: 55
    armour: 5
    wounds: 2
    weapons:
      machine_gun: {range: 6, shots: 3}
