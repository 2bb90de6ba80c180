format: 1
description: Half of the battles are against a large pool of past selves, whatever the opponents. For long runs.

league:
  share: 0.5
  every: 1000000
  size: 16
