"""What the tests' exports hold."""

SCENARIOS = {
    "mech": ["duel", "skirmish", "fleet", "hazard", "swarm", "ambush"],
    "galactic": ["patrol", "assault", "trap"],
}
BOTS = {
    "random": "random",
    "tactician": "tactician",
    "veteran": "veteran",
    "champion": "champion",
    "easy": "easy",
    "searcher": "search:tactician",
}
