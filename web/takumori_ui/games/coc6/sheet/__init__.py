"""The sheet: in play, being edited and on paper."""
