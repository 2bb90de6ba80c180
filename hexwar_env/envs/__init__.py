"""The Gymnasium, vector and PettingZoo environments: thin adapters over one set of `Episodes`."""
