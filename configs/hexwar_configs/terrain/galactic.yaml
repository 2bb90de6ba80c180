ruleset: galactic
terrain:
  open: {symbol: "."}
  scrub: {symbol: s, cover: 10}
  rubble: {symbol: r, cost: 2, cover: 20}
  jungle: {symbol: j, cost: 2, cover: 15, blocks_sight: true}
  wall: {symbol: W, impassable: true, blocks_sight: true}
  chasm: {symbol: C, impassable: true}
