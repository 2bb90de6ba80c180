"""Mechs, starships, swarms and missiles (rules M1-M23)."""
