"""What is written rather than programmed: rules pages, samples and templates. Internal."""
