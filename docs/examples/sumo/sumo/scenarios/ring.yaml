name: ring
ruleset: sumo
description: Four wrestlers a side, on a small ring with pits.
rounds: 8
map:
  generate: {radius: 4, terrain: {pit: 0.08, sand: 0.1}}
objectives:
  - {at: centre, radius: 1, points: 2}
sides:
  - name: west
    units: &team [giant, {type: wrestler, count: 2}, imp]
  - name: east
    units: *team
