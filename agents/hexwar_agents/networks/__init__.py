"""HexWar's network in torch, and its way to and from a bot's file."""
