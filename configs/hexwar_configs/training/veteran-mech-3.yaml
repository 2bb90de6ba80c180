format: 1
description: The third part of the mech veteran's training. Give it the bot of veteran-mech-2 with --from.

extend: veteran-mech-2
scenario:
  skirmish: 22
  duel: 1
  hazard: 1
  fleet: 1
  drills/medley.yaml: 1
  drills/brawl.yaml: 2
  drills/picket.yaml: 2
steps: 42000000
seed: 2
ppo: {learning_rate: 0.002}
