"""A scenario on the table: loading and revising it, its handouts, its NPCs and the rolls in its text. Internal."""
