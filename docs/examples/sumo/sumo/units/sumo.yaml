ruleset: sumo
units:
  giant: {points: 4, move: 1, health: 3, strength: 3, weight: 3, role: Slow and hard to shift.}
  wrestler: {points: 3, move: 2, health: 2, strength: 2, weight: 2, role: Good at everything.}
  imp: {points: 2, move: 3, health: 1, strength: 1, weight: 0, role: Gets behind others.}
