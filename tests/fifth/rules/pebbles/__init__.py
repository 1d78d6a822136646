"""Pebbles, a made-up game: throw d6, and each 6 is a hit. It is small enough to import all at once."""

from takumori.games.pebbles.check import NOTATION
from takumori.games.pebbles.game import GAME, sample

from takumori.base.text import Text
from takumori.content.rulebook import Rule, Rulebook, RuleChapter
from takumori.engine.registry import Manifest
from takumori.engine.world import NoSettings

_RULE = Rule("P1", Text("腕前の数だけ振り、6が当たりです。", "Throw a die for each point of aim; a 6 hits."))
_BOOK = Rulebook(
    Text("架空のゲームです。", "A made-up game."), (RuleChapter(Text("判定", "Checks"), (_RULE,)),), ()
)

MANIFEST = Manifest(
    settings=NoSettings,
    notation=lambda settings: NOTATION,
    parts={"game": lambda: GAME, "rulebook": lambda: _BOOK, "sample": sample},
)
