"""The screen for the room: what everyone may see, in large type."""
