"""Actions, reactions and a fight's rounds."""
