"""The rules page."""

from takumori.base.text import Text
from takumori.games.rulebook import Rulebook

RULES = Rulebook(Text("", ""), (), ())
