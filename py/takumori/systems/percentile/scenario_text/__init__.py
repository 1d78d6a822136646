"""A scenario's text in either edition: its stat blocks, which edition it is for, and its conversion."""
