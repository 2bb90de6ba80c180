format: 1
description: The shipped veteran of Galactic Warfare. It never meets front or the defender.

scenario: [patrol, patrol, patrol, patrol, patrol, patrol, assault, drills/raid.yaml, drills/company.yaml]
opponent: [tactician, tactician, tactician, tactician, tactician, tactician, tactician, rusher, rusher, sniper, drills/idler.yaml]
steps: 40000000
overlap: false
cloning: {steps: 400000, entropy: 0.8}
ppo: {batch_size: 4096, learning_rate: 0.007}
