"""The Python side of the engine: battles in memory, and the scenarios that they are played in."""
