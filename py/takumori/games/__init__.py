"""The games: what they have in common, one registry, and one folder a game. Internal."""
