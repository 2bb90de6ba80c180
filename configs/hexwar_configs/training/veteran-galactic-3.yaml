format: 1
description: The third part of the galactic veteran's training, for a GPU. Give it the bot of veteran-galactic-2 with --from.

extend: veteran-galactic-2
scenario: {patrol: 13, assault: 5, drills/raid.yaml: 1, drills/company.yaml: 1}
steps: 345000000
seed: 2
growth: 2
battles: 8192
overlap: true
ppo: {n_steps: 32, batch_size: 16384, learning_rate: 0.004}
