format: 1
description: The shipped veteran of the mech game. It never meets legion, swarm or the defender.

curriculum:
  - {scenario: [skirmish, skirmish, duel, duel, hazard, fleet, drills/line.yaml, drills/medley.yaml], until: 8%}
# Short battles are listed more often, so that they get their share of the steps.
scenario:
  [skirmish, skirmish, skirmish, skirmish, skirmish, skirmish, duel, duel, duel, duel, duel, duel, duel, duel,
   duel, duel, hazard, hazard, hazard, fleet, fleet, drills/medley.yaml]
opponent:
  [tactician, tactician, tactician, tactician, tactician, tactician, tactician, tactician, tactician, tactician,
   tactician, tactician, rusher, sniper]
steps: 170000000
width: 80
overlap: false
cloning: {steps: 400000}
ppo: {n_steps: 48, batch_size: 4096, learning_rate: 0.007}
