"""The stored format, its migrations, and keeping tables in a key-value store. Internal."""
