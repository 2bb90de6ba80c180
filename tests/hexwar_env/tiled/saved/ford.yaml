name: ford
ruleset: mech
rounds: 5
map: {tiled: finite.tmx}
sides:
  - {name: red, units: [{type: lancer, name: anvil}]}
  - {name: blue, units: [{type: lancer, name: bolt}, drone]}
