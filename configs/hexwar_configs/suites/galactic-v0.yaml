format: 1
name: galactic-v0
games: {patrol: 400, assault: 400, front: 40}
opponents: [random, rusher-v0, sniper-v0, defender-v0, tactician-v0]
digest: hbbcd9e24f29b725
