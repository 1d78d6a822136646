"""What the editions of the percentile game share: a sheet of skills, its rolls, wounds, sanity and growth."""
