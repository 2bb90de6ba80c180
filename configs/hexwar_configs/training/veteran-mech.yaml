format: 1
description: The shipped veteran of the mech game. It never meets legion, swarm or the defender.

curriculum:
  - {scenario: {skirmish: 2, duel: 2, hazard: 1, fleet: 1, drills/line.yaml: 1, drills/medley.yaml: 1}, until: 8%}
# Short battles weigh more, so that they get their share of the steps.
scenario: {skirmish: 6, duel: 10, hazard: 3, fleet: 2, drills/medley.yaml: 1}
opponent: {tactician: 12, rusher: 1, sniper: 1}
steps: 170000000
width: 80
overlap: false
cloning: {steps: 400000}
ppo: {n_steps: 48, batch_size: 4096, learning_rate: 0.007}
