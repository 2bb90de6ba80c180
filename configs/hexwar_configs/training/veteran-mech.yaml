format: 1
description: A veteran for the mech game. It never meets the defender, legion, swarm or a shipped mission.

# Weights count battles, so short ones need more to get their share of the steps.
scenario:
  any-mech: 2
  missions-mech: 5
  fog-mech: 2
  effects-mech: 2
  drills/errands-mech.yaml: 5
  skirmish: 7
  duel: 2
  hazard: 2
  fleet: 2
opponent: {tactician: 12, sniper: 1, rusher: 1, drills/idler-mech.yaml: 2}
league: {share: 0.4, every: 1M, size: 16}
minutes: 480
width: 160
round_lambda: 0.5
fine_tuning: 0.5
exploration: 0.05
anchor: 0.03
contempt: 0.6
calibration: 4%
ppo: {batch_size: 8192}
