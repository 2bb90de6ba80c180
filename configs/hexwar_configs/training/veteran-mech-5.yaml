format: 1
description: The mech veteran's training on the family. Give it a bot with --from.

scenario: {any-mech: 6, skirmish: 2, duel: 2, hazard: 1, fleet: 1}
opponent: {tactician: 7, tactician-v0: 1, sniper: 1}
minutes: 26
seed: 4
overlap: false
fine_tuning: 0.5
ppo: {batch_size: 4096, ent_coef: 0.002}
