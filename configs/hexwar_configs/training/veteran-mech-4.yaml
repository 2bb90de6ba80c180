format: 1
description: The fourth part of the mech veteran's training, for a GPU. Give it the bot of veteran-mech-3 with --from.

extend: veteran-mech-3
scenario:
  [skirmish, skirmish, skirmish, skirmish, skirmish, skirmish, skirmish, skirmish, skirmish, skirmish, skirmish,
   skirmish, skirmish, skirmish, skirmish, skirmish, duel, duel, duel, duel, duel, duel, duel, duel, hazard, hazard,
   fleet, fleet, drills/medley.yaml, drills/medley.yaml, drills/brawl.yaml, drills/brawl.yaml, drills/brawl.yaml,
   drills/picket.yaml, drills/picket.yaml, drills/picket.yaml, drills/line.yaml]
opponent:
  [tactician, tactician, tactician, tactician, tactician, tactician, tactician, tactician, tactician, tactician,
   tactician, tactician, sniper, sniper, sniper, sniper, rusher]
steps: 425000000
seed: 3
growth: 2
battles: 4096
overlap: true
ppo: {n_steps: 64, batch_size: 16384, learning_rate: 0.003}
