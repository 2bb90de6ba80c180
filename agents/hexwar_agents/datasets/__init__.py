"""Games recorded and labelled, to learn from by imitation."""
