"""The phase's words in a scenario's text."""
