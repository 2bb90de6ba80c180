"""A model of the user's own, from Stable-Baselines3 or plain torch, as an agent or a bot."""
