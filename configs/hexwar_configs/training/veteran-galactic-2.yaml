format: 1
description: The second part of the galactic veteran's training. Give it the bot of veteran-galactic with --from.

extend: veteran-galactic
scenario: {patrol: 18, assault: 3, drills/raid.yaml: 1, drills/company.yaml: 1}
opponent: {tactician: 13, rusher: 2, sniper: 1, drills/idler.yaml: 1}
steps: 75000000
seed: 1
round_lambda: 0.35
ppo: {n_steps: 48, batch_size: 6144, learning_rate: 0.006, ent_coef: 0.002}
