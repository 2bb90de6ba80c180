ruleset: mech
terrain:
  open: {symbol: "."}
  woods: {symbol: w, cost: 2, cover: 2}
  ruins: {symbol: u, cost: 2, cover: 3, blocks_sight: true}
  rock: {symbol: R, impassable: true, blocks_sight: true}
  chasm: {symbol: C, impassable: true}
  lava: {symbol: L, effect: {damage: 4}}
  ion_storm: {symbol: i, cover: 2, effect: {drain: 2}}
  power_node: {symbol: p, effect: {charge: 3}}
  nebula: {symbol: n, cover: 2}
  asteroid: {symbol: A, impassable: true, blocks_sight: true}
