format: 1
name: galactic-v1
games: {any-galactic: 1000}
opponents: [random, rusher, sniper, defender, tactician]
digest: hdc6a400878766d9
