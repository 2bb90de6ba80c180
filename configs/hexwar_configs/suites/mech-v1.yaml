format: 1
name: mech-v1
games: {any-mech: 1000}
opponents: [random, rusher, sniper, defender, tactician]
