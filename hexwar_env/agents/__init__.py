"""What an agent is: the protocols that users write to, and the base that the rest of HexWar asks."""
