"""Everything that learns or judges."""
