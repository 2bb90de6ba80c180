format: 1
description: MaskablePPO alone, from random weights, against the tactician, playing and learning in turn.

opponent: tactician
overlap: false
cloning: null
