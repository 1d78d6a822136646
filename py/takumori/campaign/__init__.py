"""From one scenario to the next: the ending, and the record that is kept of it. Internal."""
