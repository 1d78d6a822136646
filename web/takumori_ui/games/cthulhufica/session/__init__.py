"""The session's screens."""
