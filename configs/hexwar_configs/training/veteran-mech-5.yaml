format: 1
description: The mech veteran's training on the family. Give it a bot with --from.

scenario: [any-mech, any-mech, any-mech, any-mech, any-mech, any-mech, skirmish, skirmish, duel, duel, hazard, fleet]
opponent: [tactician, tactician, tactician, tactician, tactician, tactician, tactician, tactician-v0, sniper]
minutes: 26
seed: 4
overlap: false
fine_tuning: 0.5
ppo: {batch_size: 4096, ent_coef: 0.002}
