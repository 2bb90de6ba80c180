format: 1
description: The baseline. sb3-contrib's MaskablePPO as it comes, from random weights, against the tactician.

implementation: sb3
opponent: tactician
overlap: false
reward: shaped
optimiser: adam
cloning: null
remove_luck: false
round_lambda: 1
exploration: 0
ppo: {ent_coef: 0.002, gae_lambda: 0.9, learning_rate: 0.002, clip_range: 0.2, batch_size: 2048}
