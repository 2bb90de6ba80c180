"""Networks, search, slips and programs as agents, and the names by which commands find them."""
