"""The battlefield that both games share (rules B1-B10)."""
