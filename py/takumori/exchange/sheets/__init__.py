"""Between a piece and one game's sheet. Each game's module has `fill(intake)` and `piece_of(character, settings)`."""
