"""The shipped units, terrain, scenarios and tactics. Data only."""
