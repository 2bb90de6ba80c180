"""Finding better weights for a tactic."""
