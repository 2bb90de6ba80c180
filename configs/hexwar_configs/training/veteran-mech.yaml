format: 1
description: The shipped veteran of the mech game. It never meets legion, swarm or the defender.

scenario: [skirmish, skirmish, hazard, hazard, fleet, fleet, duel, duel, drills/line.yaml, drills/medley.yaml]
steps: 130000000
width: 96
overlap: false
cloning: {steps: 800000}
ppo: {n_steps: 64, batch_size: 4096}
