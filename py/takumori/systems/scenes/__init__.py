"""Numbered scenes that follow the document, for the games that have no board."""
