format: 1
description: The default, with half of the battles against past selves. For long runs.

league:
  share: 0.5
  every: 1000000
  size: 16
