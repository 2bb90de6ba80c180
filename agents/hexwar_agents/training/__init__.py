"""Training a bot with Stable-Baselines3. `recipe` and `folder` are quick to import; the rest needs torch."""
