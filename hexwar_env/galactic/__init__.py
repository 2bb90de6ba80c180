"""Galactic Warfare (rules G1-G13)."""
