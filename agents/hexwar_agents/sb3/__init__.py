"""HexWar for Stable-Baselines3: a vector environment, a policy and a buffer."""
