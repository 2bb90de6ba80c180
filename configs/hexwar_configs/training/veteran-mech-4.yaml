format: 1
description: The fourth part of the mech veteran's training, for a GPU. Give it the bot of veteran-mech-3 with --from.

extend: veteran-mech-3
scenario:
  skirmish: 16
  duel: 8
  hazard: 2
  fleet: 2
  drills/medley.yaml: 2
  drills/brawl.yaml: 3
  drills/picket.yaml: 3
  drills/line.yaml: 1
opponent: {tactician: 12, sniper: 4, rusher: 1}
steps: 425000000
seed: 3
growth: 2
battles: 4096
overlap: true
ppo: {n_steps: 64, batch_size: 16384, learning_rate: 0.003}
