"""Investigators in from the sheet sites and the table tools, and out to them. One reader serves every edition."""
