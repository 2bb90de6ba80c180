"""The `hexwar` command: a thin file for each subcommand."""
