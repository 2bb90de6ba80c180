format: 1
description: The shipped veteran of Galactic Warfare. It never meets front or the defender.

scenario: [patrol, patrol, patrol, patrol, patrol, patrol, assault, drills/raid.yaml, drills/company.yaml]
opponent: [tactician, tactician, tactician, tactician, tactician, tactician, tactician, rusher, rusher, sniper, drills/idler.yaml]
steps: 45000000
width: 64
overlap: false
round_lambda: 0.25
cloning: {steps: 400000, learning_rate: 0.008, entropy: 0.8}
ppo: {n_steps: 32, batch_size: 4096, learning_rate: 0.007, ent_coef: 0.003}
