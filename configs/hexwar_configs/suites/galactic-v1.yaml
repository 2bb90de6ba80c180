format: 1
name: galactic-v1
games: {any-galactic: 1000}
opponents: [random, rusher-v1, sniper-v1, defender-v1, tactician-v1]
digest: hdc6a400878766d9
