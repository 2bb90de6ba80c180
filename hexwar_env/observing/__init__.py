"""The observations that are given only on request: the raw state, the board's planes, and pointers."""
