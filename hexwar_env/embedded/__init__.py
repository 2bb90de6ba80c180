"""The engine as a library for a host that has no Python: its calls, its data file, and its machine code."""
