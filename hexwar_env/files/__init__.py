"""Reading the files that people write, saying what is wrong with them, and writing files safely."""
