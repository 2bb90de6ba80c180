format: 1
description: The galactic veteran's training on the family. Give it a bot with --from.

scenario: [any-galactic, any-galactic, any-galactic, any-galactic, any-galactic, patrol, patrol, assault]
opponent: [tactician, tactician, tactician, tactician, tactician, tactician, tactician, tactician-v0, rusher, sniper]
minutes: 19
seed: 3
overlap: false
fine_tuning: 0.5
ppo: {batch_size: 4096, ent_coef: 0.002}
