format: 1
name: idler
ruleset: mech
description: Spends nothing on its drives and fires at what comes, so that a bot learns to go for the objectives.
extend: tactician
decisions:
  allocation:
    weights: {amount * battle.for_drive: -1000}
