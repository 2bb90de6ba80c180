format: 1
description: The galactic veteran's training on the family. Give it a bot with --from.

scenario: {any-galactic: 5, patrol: 2, assault: 1}
opponent: {tactician: 7, tactician-v0: 1, rusher: 1, sniper: 1}
minutes: 19
seed: 3
overlap: false
fine_tuning: 0.5
ppo: {batch_size: 4096, ent_coef: 0.002}
