format: 1
name: idler
ruleset: galactic
description: Stays where it is deployed and fires at what comes, so that a bot learns to go for the objectives.
extend: tactician
decisions:
  movement:
    weights: {acts: -100}
