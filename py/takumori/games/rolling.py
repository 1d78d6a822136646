"""Commands of the roller."""
