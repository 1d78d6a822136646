"""The session: a scenario, and playing through it."""
