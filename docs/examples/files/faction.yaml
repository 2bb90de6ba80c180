# yaml-language-server: $schema=../../schemas/mech-units.json
ruleset: mech
description: Ten unit types, of which the militia costs half of what it is worth.
units:
  militia: {extend: lancer, points: 50}
  mauler: {extend: mauler}
  longbow: {extend: longbow}
  kestrel: {extend: kestrel}
  hailstorm: {extend: hailstorm}
  bastion: {extend: bastion}
  corvette: {extend: corvette}
  drone: {extend: drone}
  crawler: {extend: crawler}
  fighter: {extend: fighter}
