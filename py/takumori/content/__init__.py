"""What is written rather than programmed: the rules pages. Internal."""
