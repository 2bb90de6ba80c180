format: 1
name: rusher
ruleset: galactic
description: Runs at the nearest enemy, fires what it can on the way, and charges whenever it may.
extend: rusher-v1
decisions:
  movement:
    weights:
      blast_taken: -1.5
  targeting:
    weights:
      blast_dealt: 0.8
      blast_taken: -1.2
