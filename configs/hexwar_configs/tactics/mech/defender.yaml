format: 1
name: defender
ruleset: mech
description: Makes for the objective, digs into cover behind its shields, and shoots whatever comes near.
extend: defender-v1
decisions:
  movement:
    weights:
      blast_taken: -0.4
  targeting:
    weights:
      blast_dealt: 1.4
      blast_taken: -2.1
