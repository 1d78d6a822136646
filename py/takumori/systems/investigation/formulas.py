"""Two small notations: damage with a bonus (`1D3+DB`), and a loss of sanity (`1/1D6`)."""

import re

from takumori.base.errors import Error
from takumori.base.text import Text
from takumori.dice.formula import check_formula
from takumori.dice.palette import key_of

_MINUS_SIGNS = ("-", "−", "ー")
_BONUS = re.compile(r"([+-]?)\s*\{?db\}?")
_BONUS_IN_WORDS = re.compile(r"ダメージ・?ボーナス|ダメボ|damage\s*bonus")
# The weapon tables write half a bonus as 1/2DB. Width folding turns ½ into 1⁄2.
_HALF_BONUS = re.compile(r"1\s*[/⁄]\s*2\s*[*×]?\s*\{?db\}?|\{?db\}?の半分")
_NO_BONUS_SHARED = re.compile(r"[+-]\(0\)\s*/\s*2(?![\dd])")
_BY_RANGE = re.compile(r"d\d[^/]*/\s*\d*d\d")
_LOSS_WORDS = re.compile(
    r"の?(san値?|正気度)\s*(チェック|ロール|判定|喪失|check|roll|loss|c)?|(成功|失敗)時?|ポイント|[点:【】「」〈〉\[\]]"
)
_ONE_RANGE = Text(
    "射程ごとのダメージは、射程ごとに別の武器にしてください。",
    "Where damage goes by range, add a weapon for each range.",
)
_NO_MINUS = Text("ダメージは、マイナスを付けずに書いてください。", "Write damage without a minus sign.")
_NOT_A_LOSS = Text(
    "「成功時/失敗時」の形で書いてください（例：1/1D6）。", "Write it as success/failure, as in 1/1D6."
)


GRADES = {"ハード": 2, "hard": 2, "イクストリーム": 5, "エクストリーム": 5, "extreme": 5}
"""What each difficulty divides a skill by."""


def with_bonus(formula: str, bonus: str) -> str:
    """`DB` becomes the bonus's dice. It is added even where no sign precedes it, as palettes write it."""
    dice = key_of(bonus).removeprefix("+") or "0"

    def term(found: re.Match[str]) -> str:
        before, after = found.string[: found.start()].rstrip(), found.string[found.end() :].lstrip()
        sign = found[1] or ("+" if before and before[-1] not in "(*/" else "")
        if sign == "+" and after[:1] in ("", "+", "-"):
            return "" if dice == "0" else dice if dice.startswith("-") else f"+{dice}"
        return f"{sign}({dice})"

    plain = _HALF_BONUS.sub("db/2", _BONUS_IN_WORDS.sub("db", key_of(formula)))
    return _NO_BONUS_SHARED.sub("", _BONUS.sub(term, plain)).upper()


def check_harm(formula: str) -> None:
    """Dice would read `-3` and a shotgun's `4D6/2D6/1D6` as arithmetic, and deal the wrong damage."""
    plain = key_of(formula)
    if plain.startswith(_MINUS_SIGNS):
        raise Error(_NO_MINUS)
    if _BY_RANGE.search(plain):
        raise Error(_ONE_RANGE)
    check_formula(formula)


def check_damage(formula: str) -> None:
    check_harm(with_bonus(formula, "+1D4"))


def read_loss(text: str) -> tuple[str, str]:
    """The formulas for a success and a failure. A minus sign before one only says that it is a loss."""
    plain = _LOSS_WORDS.sub("", key_of(text)).strip()
    if bracketed := re.fullmatch(r"\(([^()]*)\)", plain):
        plain = bracketed[1]
    success, *rest = (part.strip().lstrip("".join(_MINUS_SIGNS)).upper() for part in plain.split("/"))
    if len(rest) != 1 or not success or not rest[0]:
        raise Error(_NOT_A_LOSS)
    check_formula(success)
    check_formula(rest[0])
    return success, rest[0]
