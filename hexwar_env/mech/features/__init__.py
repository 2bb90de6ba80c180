"""What the observation says of a mech battle: a file for each kind of decision, and one for the other rows."""
