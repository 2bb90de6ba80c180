format: 1
name: mech-v1
games: {any-mech: 1000}
opponents: [random, rusher-v1, sniper-v1, defender-v1, tactician-v1]
digest: h1eef20a2684a8d0
