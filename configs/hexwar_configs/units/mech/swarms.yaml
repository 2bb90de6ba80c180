ruleset: mech
units:
  drone:
    kind: swarm
    role: Flying skirmisher. Gets behind its target and stings.
    points: 26
    to_hit: 15
    initiative: 2
    locations:
      existence: {ap: 3, abilities: {body: {kind: vital}}}
      movement: {ap: 2, abilities: {rotors: {kind: drive, mode: jets, move: 4}, vanes: {kind: turn, faces: 3}}}
      attacks:
        ap: 2
        abilities:
          stinger: {kind: weapon, charges: 2, damage: 3, range: 3, recoil: 1, accuracy: 1, energy_attack: true}

  crawler:
    kind: swarm
    role: Armoured biter. Must walk into contact, where it tears through armour.
    points: 20
    to_hit: 13
    locations:
      existence: {ap: 6, abilities: {carapace: {kind: vital}}}
      movement: {ap: 3, abilities: {claws: {kind: drive, mode: legs, move: 4}, pivot: {kind: turn, faces: 2}}}
      attacks: {ap: 3, abilities: {mandibles: {kind: weapon, damage: 7, range: 1, arc: wide, accuracy: 1}}}

  fighter:
    kind: swarm
    role: Interceptor. Makes fast passes, and is accurate enough to hunt missiles.
    points: 32
    to_hit: 15
    initiative: 3
    locations:
      existence: {ap: 4, abilities: {cockpit: {kind: vital}}}
      movement: {ap: 2, abilities: {engine: {kind: drive, mode: thrusters, move: 5}, fins: {kind: turn, faces: 3}}}
      attacks: {ap: 2, abilities: {guns: {kind: weapon, charges: 2, damage: 3, range: 3, recoil: 2, accuracy: 3}}}
