format: 1
name: random
ruleset: galactic
description: Picks any legal option, each as likely as the next.
decisions:
  deployment: random
