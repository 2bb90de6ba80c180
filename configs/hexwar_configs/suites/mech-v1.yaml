format: 1
name: mech-v1
games: {any-mech: 1000}
opponents: [random, rusher, sniper, defender, tactician]
digest: h1eef20a2684a8d0
