"""The part of a scenario that every game has: reading it in play, writing it, and a player’s folder."""
