ruleset: sumo
terrain:
  open: {symbol: "."}
  sand: {symbol: s, cost: 2}
  pit: {symbol: O, impassable: true}
