"""A scenario as text. It loads the reader, so other screens import it only inside functions."""
