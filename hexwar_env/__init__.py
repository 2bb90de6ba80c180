"""Two tabletop hex wargames, as battles and as reinforcement-learning environments."""
