format: 1
name: mech-v0
games: {duel: 400, skirmish: 400, hazard: 400, swarm: 200, fleet: 200, legion: 40}
opponents: [random, rusher-v0, sniper-v0, defender-v0, tactician-v0]
digest: h121558e36369750
