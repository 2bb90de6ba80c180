format: 1
description: The second part of the galactic veteran's training. Give it the bot of veteran-galactic with --from.

extend: veteran-galactic
scenario:
  [patrol, patrol, patrol, patrol, patrol, patrol, patrol, patrol, patrol, patrol, patrol, patrol, patrol, patrol,
   patrol, patrol, patrol, patrol, assault, assault, assault, drills/raid.yaml, drills/company.yaml]
opponent:
  [tactician, tactician, tactician, tactician, tactician, tactician, tactician, tactician, tactician, tactician,
   tactician, tactician, tactician, rusher, rusher, sniper, drills/idler.yaml]
steps: 75000000
seed: 1
round_lambda: 0.35
ppo: {n_steps: 48, batch_size: 6144, learning_rate: 0.006, ent_coef: 0.002}
