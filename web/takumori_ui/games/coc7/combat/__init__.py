"""A fight's screens."""
