"""Who plays which games, where they are played, and what came of them."""
