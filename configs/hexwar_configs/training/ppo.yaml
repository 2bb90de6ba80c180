format: 1
description: MaskablePPO alone, from random weights, against the tactician, playing and learning in turn.

opponent: tactician
overlap: false
cloning: null
ppo: {learning_rate: 0.002, clip_range: 0.2}
