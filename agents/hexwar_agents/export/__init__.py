"""`hexwar export`: bots, scenarios and the engine as a module for the web or a shared library."""
