ruleset: mech
units:
  seeker:
    kind: missile
    role: Fast and light. It usually strikes in the round after its launch.
    to_hit: 17
    fixed_initiative: 20
    fuel: 2
    locations:
      existence: {ap: 1, abilities: {casing: {kind: vital}}}
      movement: {ap: 1, abilities: {motor: {kind: drive, mode: jets, move: 5}}}
      attacks: {ap: 1, abilities: {warhead: {kind: weapon, damage: 9, range: 1, arc: turret, accuracy: 3}}}

  torpedo:
    kind: missile
    role: Slow and heavy. Shoot it down, or lose a deck.
    to_hit: 15
    fixed_initiative: 20
    fuel: 3
    locations:
      existence: {ap: 3, abilities: {casing: {kind: vital}}}
      movement: {ap: 2, abilities: {motor: {kind: drive, mode: jets, move: 4}}}
      attacks: {ap: 2, abilities: {warhead: {kind: weapon, damage: 16, range: 1, arc: turret, accuracy: 2}}}
