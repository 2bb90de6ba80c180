format: 1
description: A veteran for Galactic Warfare. It never meets the defender, front or a shipped mission.

extend: veteran-mech
scenario:
  any-galactic: 3
  missions-galactic: 6
  fog-galactic: 3
  effects-galactic: 2
  drills/errands-galactic.yaml: 5
  patrol: 4
  assault: 1
opponent: {tactician: 12, sniper: 2, rusher: 1, drills/idler-galactic.yaml: 2}
width: 128
