format: 1
name: galactic-v0
games: {patrol: 400, assault: 400, front: 40}
opponents: [random, rusher, sniper, defender, tactician]
digest: hbbcd9e24f29b725
