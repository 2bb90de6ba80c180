# Tests pass on equal or higher, so on infantry a lower skill or armour is better.
# "given" marks a number that the game's authors fixed.
ruleset: galactic
units:
  galactic_ranger:
    kind: infantry
    role: Armoured line trooper. Shrugs off small arms, so bring penetration.
    points: 23
    move: 4  # given
    skill: 50
    armour: 40  # given
    melee_skill: 50
    weapons:
      pulse_rifle: {range: 7, shots: 2}

  urban_grunt:
    kind: infantry
    role: Cheap rifleman. Holds ground by numbers, with a grenade for whatever comes close.
    points: 18
    move: 4
    skill: 60  # given
    armour: 60
    melee_skill: 60
    weapons:
      rifle: {range: 7}
      grenade: {range: 2, penetration: 70, sequence: move_first}

  urban_spec_ops:
    kind: infantry
    role: Assault trooper. Crosses open ground in a turn and wins hand to hand.
    points: 25
    move: 7  # given
    skill: 60
    armour: 50
    melee_skill: 20  # given
    melee_weapon: {penetration: 60}
    weapons:
      pistol: {range: 4}

  marksman:
    kind: infantry
    role: Sniper. Outranges all other infantry while standing still, and is helpless hand to hand.
    points: 13
    move: 4
    skill: 30
    armour: 70
    weapons:
      long_rifle: {range: 11, penetration: 90, sequence: stationary}  # penetration given
      pistol: {range: 4}

  heavy_gunner:
    kind: infantry
    role: Fire support. Mows down light infantry, then moves on. Cannot fight hand to hand.
    points: 14
    move: 4
    skill: 55
    armour: 55
    weapons:
      machine_gun: {range: 9, shots: 4, sequence: shoot_first}

  tank_hunter:
    kind: infantry
    role: Rocket trooper. The infantry's answer to vehicles and to Rangers.
    points: 20
    move: 4
    skill: 50
    armour: 60
    weapons:
      rocket: {range: 7, penetration: 30, damage: 2, sequence: move_first}
