"""Finding the strongest army lists for a points budget."""
