"""Seats on other phones: the table's side, a visiting phone's side, and their screens."""
