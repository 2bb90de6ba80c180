"""A mech battle's observation: a file for each kind of decision, and one for the other rows."""
