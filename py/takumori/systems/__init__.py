"""Rules that several games share. Internal."""
