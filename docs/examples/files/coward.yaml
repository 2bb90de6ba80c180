ruleset: mech
extend: veteran
decisions:
  movement: {weights: {enemy_progress: -25, threat: -20}}
