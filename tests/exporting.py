"""What the tests' exports hold."""

SCENARIOS = {
    "mech": ["duel", "skirmish", "fleet", "hazard", "swarm"],
    "galactic": ["patrol", "assault"],
}
BOTS = {
    "random": "random",
    "tactician": "tactician",
    "veteran": "veteran",
    "champion": "champion",
    "easy": "easy",
    "searcher": "search:tactician",
}
