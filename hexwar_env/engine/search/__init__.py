"""Look-ahead with the real rules and fresh dice, on top of whatever scores a player's options."""
