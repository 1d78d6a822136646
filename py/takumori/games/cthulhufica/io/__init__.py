"""Other people's formats: pieces, lists of assets and scenario texts. Loaded only when used."""
