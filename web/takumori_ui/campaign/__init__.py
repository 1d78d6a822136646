"""From one scenario to the next: the ending, past scenarios, the recap and a character's history."""
