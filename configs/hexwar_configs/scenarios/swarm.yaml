name: swarm
ruleset: mech
description: Three mechs against a swarm of drones and crawlers.
rounds: 12

map:
  generate: {radius: 7, terrain: {woods: 0.12, rock: 0.07}}

objectives:
  - {at: centre, radius: 2, points: 10}

sides:
  - name: mechs
    units:
      - {type: lancer}
      - {type: mauler}
      - {type: bastion}
  - name: swarm
    units:
      - {type: drone, count: 8}
      - {type: crawler, count: 6}
