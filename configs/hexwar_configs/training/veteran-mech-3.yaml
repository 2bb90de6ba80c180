format: 1
description: The third part of the mech veteran's training. Give it the bot of veteran-mech-2 with --from.

extend: veteran-mech-2
scenario:
  [skirmish, skirmish, skirmish, skirmish, skirmish, skirmish, skirmish, skirmish, skirmish, skirmish, skirmish,
   skirmish, skirmish, skirmish, skirmish, skirmish, skirmish, skirmish, skirmish, skirmish, skirmish, skirmish,
   duel, hazard, fleet, drills/medley.yaml, drills/brawl.yaml, drills/brawl.yaml, drills/picket.yaml,
   drills/picket.yaml]
steps: 42000000
seed: 2
ppo: {learning_rate: 0.002}
