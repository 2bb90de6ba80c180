"""What the observation says of a galactic battle: a file for each kind of decision, and what they share."""
