format: 1
description: The second part of the mech veteran's training. Give it the bot of veteran-mech with --from.

extend: veteran-mech
curriculum: []
scenario: {skirmish: 22, duel: 3, hazard: 1, fleet: 1, drills/medley.yaml: 1}
steps: 190000000
seed: 1
round_lambda: 0.35
ppo: {n_steps: 64, batch_size: 8192, learning_rate: 0.005, ent_coef: 0.002}
