"""A character: the sheet, its assets and their numbers."""
