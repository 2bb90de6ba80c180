format: 1
name: defender
ruleset: galactic
description: Makes for the objective, digs into cover, and shoots or charges whatever comes onto it.
extend: defender-v1
decisions:
  movement:
    weights:
      blast_taken: -1.5
  targeting:
    weights:
      blast_dealt: 1.0
      blast_taken: -1.5
