format: 1
description: Copies the tactician, then improves on it by PPO and self-play. Every other recipe starts from these values.

scenario: skirmish
# One is drawn for each battle, by weight. The first is the one to beat; `defender` is kept back as a test.
opponent: {tactician: 6, rusher: 1, sniper: 1, self: 8}
seed: 0
reward: outcome

implementation: hexwar
width: 64
battles: 1024
overlap: true
optimiser: soap
remove_luck: true
round_lambda: 0.25
exploration: 0.03
fine_tuning: 0.15  # at the full rate, a trained bot forgets more than it learns

cloning:
  teacher: tactician
  steps: 300000
  learning_rate: 0.008  # a closer copy is slower to find what its teacher misses
  entropy: 0.7

ppo:
  n_steps: 32
  batch_size: 4096
  n_epochs: 1
  learning_rate: 0.006
  gamma: 1.0  # any less, and a side that is losing gains by taking more decisions
  gae_lambda: 0.99
  clip_range: 1.0  # with `overlap`, a tight clip holds each update near the weights before the last
  ent_coef: 0.003
  vf_coef: 2.0
  max_grad_norm: 0.5

games: 1000
