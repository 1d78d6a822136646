"""Seats on other devices: what they and the table say to each other through a relay. Internal."""
