"""What assets, skills, items and traps do to numbers, as data that every game shares."""
