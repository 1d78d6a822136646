"""A scenario's text, in the 7th edition's words."""

from pathlib import Path
from typing import Any

from takumori.base.records import specs
from takumori.base.text import Text
from takumori.games.coc7.io.weapons import GUN, as_named
from takumori.games.coc7.sheet.character import Investigator
from takumori.games.coc7.sheet.weapon import MANOEUVRE
from takumori.games.coc7.state import State
from takumori.scenario_text.context import At
from takumori.scenario_text.values import Flag, Number
from takumori.scenario_text.vocabulary import Label
from takumori.systems.percentile.scenario_text.stat_block import CHANCE, WOUNDING, AttackWords, vocabulary_for


class _Move(Number):
    """The 水泳 of `8／水泳10` is a speed, and no skill."""

    pattern = r"\d{1,3}(?: ?/ ?[^\d\s/]{1,8} ?\d{1,2}(?![\d%]))*"


class _Impales(Flag):
    def read(self, text: str, at: At) -> Any:
        return text == "貫通" or super().read(text, at)


_GAP = r"[ 、,/(]*"
_IMPALES = r"{impales}(?![^ 、,/)。])"
_DETAIL = (
    r"(?:基本)?射程[ :]*(?=\d{1,4} ?[mメ]){range} ?(?:m|メートル)",
    r"攻撃回数[ :]*(?:\d ?\()?(?=[1-9](?![\dd]| ?[-+/])){shots}\)?",
    r"装弾数[ :]*(?=\d{1,3}(?!\d)){ammunition}発?",
    r"故障(?:ナンバー)?[ :]*(?=(?:1?00|[1-9]\d?)(?!\d)){malfunction}",
    _IMPALES,
)
"""Only numbers that fit their field, since any other would cost the attack its damage too."""
_DETAILS = rf"(?:{_GAP}(?:{'|'.join(_DETAIL)})\)?)+"
_ATTACKS = AttackWords(
    (Label("impales", value=_Impales(), pattern="貫通"),),
    (
        # After a claw, a plain 攻撃回数 is the creature's. After a gun, it is the gun's shots.
        rf"(?=[^%\s]{{0,20}}?(?:{GUN})){WOUNDING[0]}{_DETAILS}",
        rf"{WOUNDING[0]}(?![ 、,/()貫通]*攻撃回数(?![ :]*\d ?\(\d)){_DETAILS}",
        rf"{WOUNDING[0]}{_GAP}{_IMPALES}\)?",
        rf"(?=[^%\s]{{1,20}} ?{MANOEUVRE}){{name}}{CHANCE}(?= ?$)",
    ),
    as_named,
)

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
    attacks=_ATTACKS,
)
