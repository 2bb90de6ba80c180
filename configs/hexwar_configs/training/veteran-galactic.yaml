format: 1
description: A veteran for Galactic Warfare. It never meets the defender, front or a shipped mission.

extend: veteran-mech
scenario:
  any-galactic: 3
  missions-galactic: 6
  fog-galactic: 3
  effects-galactic: 2
  drills/errands-galactic.yaml: 5
  patrol: 6
  assault: 2
opponent: {tactician: 12, sniper: 2, rusher: 1, drills/idler-galactic.yaml: 3}
league: {share: 0.5}
width: 128
fine_tuning: 1
