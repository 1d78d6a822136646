"""A scenario's text, in the 7th edition's words."""

from pathlib import Path

from takumori.base.records import specs
from takumori.base.text import Text
from takumori.games.coc7.io.weapons import as_named
from takumori.games.coc7.sheet.character import Investigator
from takumori.games.coc7.state import State
from takumori.scenario_text.values import Number
from takumori.scenario_text.vocabulary import Label
from takumori.systems.percentile.scenario_text.stat_block import vocabulary_for


class _Move(Number):
    """The 水泳 of `8／水泳10` is a speed, and no skill."""

    pattern = r"\d{1,3}(?: ?/ ?[^\d\s/]{1,8} ?\d{1,2}(?![\d%]))*"


VOCABULARY = vocabulary_for(
    State(),
    Investigator(side="enemy"),
    Path(__file__).with_name("template.toml"),
    Label("own_build", Text("ビルド|BLD", "Build"), minor=True),
    Label(
        "own_move",
        Text("MOV|移動率|移動|移動力", "MOV|Move|Move rate"),
        _Move(specs(Investigator)["own_move"]),
        minor=True,
    ),
    Label(
        "attacks", Text("攻撃回数|1ラウンドの攻撃回数|1 ラウンドの攻撃回数", "Attacks per round"), minor=True
    ),
    kept=("ageing", "came_aged", "watch"),
    by_name=as_named,
)
