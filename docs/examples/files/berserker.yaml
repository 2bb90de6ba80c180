ruleset: mech
extend: veteran
decisions:
  movement: {weights: {enemy_progress: 50}}
