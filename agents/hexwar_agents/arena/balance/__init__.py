"""Judging scenarios and army lists: fairness, sweeps and prices."""
