"""クトゥルフィカ's screens."""

from takumori_ui.games.cthulhufica.story.give_up import tools

__all__ = ["tools"]
