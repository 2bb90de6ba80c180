format: 1
name: rusher
ruleset: mech
description: Runs at the nearest enemy and fires everything it has, whatever comes back.
extend: rusher-v1
decisions:
  movement:
    weights:
      blast_taken: -0.4
  targeting:
    weights:
      blast_dealt: 1.5
      blast_taken: -2.2
