format: 1
name: sniper
ruleset: mech
description: Keeps its distance, shoots from cover, and picks off the wounded.
extend: sniper-v1
decisions:
  movement:
    weights:
      blast_taken: -0.4
  targeting:
    weights:
      blast_dealt: 1.9
      blast_taken: -2.8
