format: 1
name: sniper
ruleset: galactic
description: Keeps its distance, shoots from cover, and fights hand to hand only when caught.
extend: sniper-v1
decisions:
  movement:
    weights:
      blast_taken: -1.5
  targeting:
    weights:
      blast_dealt: 0.7
      blast_taken: -1.0
