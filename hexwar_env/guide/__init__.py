"""What a person needs to be told to play a ruleset, so that a frontend works out no rule for itself."""
