"""One character on several phones and tables: what each copy has changed, and what happens when two meet."""
