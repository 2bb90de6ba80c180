"""Look-ahead with the real rules and fresh dice, on top of a tactic or a network."""
