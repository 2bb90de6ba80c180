format: 1
description: MaskablePPO alone, from random weights, against the tactician, playing and learning in turn.

opponent: tactician
overlap: false
reward: shaped
optimiser: adam
thinning: 1
cloning: null
remove_luck: false
round_lambda: 1
ppo: {ent_coef: 0.002, gae_lambda: 0.9, learning_rate: 0.002, clip_range: 0.2}
