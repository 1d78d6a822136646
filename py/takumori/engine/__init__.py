"""What all games are made of: states, commands, events, the roster and the tracker. Internal."""
