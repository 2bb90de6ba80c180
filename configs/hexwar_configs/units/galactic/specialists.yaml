# Models whose weapons have effects (G14). A family fields them only if it has the key `effects`.
ruleset: galactic
units:
  mortar_team:
    kind: infantry
    role: Light artillery. Shells whatever its friends can see, from behind a wall, if it stands still.
    points: 20
    move: 3
    skill: 55
    armour: 65
    weapons:
      mortar: {range: 12, penetration: 85, sequence: stationary, blast: 1, indirect: true}

  grenadier:
    kind: infantry
    role: Trench clearer. Its grenades punish enemies who bunch up, and friends who stand too near them.
    points: 22
    move: 4
    skill: 50
    armour: 55
    melee_skill: 55
    weapons:
      grenade_launcher: {range: 6, penetration: 80, blast: 2}

  tank_destroyer:
    kind: vehicle
    role: Ambusher. Its gun may wreck any vehicle with one shot, but cannot be laid on infantry.
    points: 50
    move: 5
    skill: 45
    armour: 15
    wounds: 2
    weapons:
      long_gun: {range: 11, penetration: 15, damage: 1d4, only_against: [vehicle]}
      machine_gun: {range: 5, shots: 2}
