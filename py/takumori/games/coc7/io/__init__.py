"""Other people's formats: sheet sites, pieces and scenario texts. Loaded only when used."""
