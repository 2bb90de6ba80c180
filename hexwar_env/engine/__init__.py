"""The one batch loop, and what it asks of a ruleset."""
