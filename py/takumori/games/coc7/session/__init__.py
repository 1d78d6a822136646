"""What the game adds to a scenario's play and its ending."""
