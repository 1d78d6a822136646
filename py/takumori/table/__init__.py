"""A table: its state, log and undo, and what each viewer may see. Knows no game. Internal."""
