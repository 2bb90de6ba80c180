format: 1
description: The shipped veteran of Galactic Warfare. It never meets front or the defender.

scenario: {patrol: 6, assault: 1, drills/raid.yaml: 1, drills/company.yaml: 1}
opponent: {tactician: 7, rusher: 2, sniper: 1, drills/idler.yaml: 1}
steps: 40000000
overlap: false
cloning: {steps: 400000, entropy: 0.8}
ppo: {batch_size: 4096, learning_rate: 0.007}
