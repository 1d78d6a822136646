"""Dice: notation, rolling, odds and the sources of faces. Knows no game. Internal."""
