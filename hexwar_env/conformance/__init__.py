"""What the engine relies on in any ruleset, checked by playing it."""
