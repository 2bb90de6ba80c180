"""Tactics: files of weights on the features, which the engine plays."""
