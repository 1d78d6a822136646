"""My characters: those that a player keeps on their own phone, apart from any table."""
