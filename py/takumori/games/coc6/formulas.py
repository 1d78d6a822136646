"""The game's two small notations: damage with a bonus (`1D3+DB`), and a loss of sanity (`1/1D6`)."""

import re

from takumori.base.errors import Error
from takumori.base.text import Text
from takumori.dice.formula import check_formula
from takumori.dice.palette import key_of

_BONUS = re.compile(r"([+-]?)\s*\{?db\}?")
_LOSS_PREFIX = re.compile(r"^(san|正気度)(値?チェック|c)?\s*[:(]?")
_NOT_A_LOSS = Text(
    "「成功時/失敗時」の形で書いてください（例：1/1D6）。", "Write it as success/failure, as in 1/1D6."
)


def damage_bonus_for(strength_and_size: int) -> str:
    """I18. A blank is no bonus."""
    for most, bonus in ((12, "-1D6"), (16, "-1D4"), (24, ""), (32, "+1D4"), (40, "+1D6")):
        if strength_and_size <= most:
            return bonus
    return f"+{2 + (strength_and_size - 41) // 16}D6"


def with_bonus(formula: str, bonus: str) -> str:
    """`DB` becomes the bonus's dice. It is added even where no sign precedes it, as palettes write it."""
    dice = key_of(bonus).removeprefix("+") or "0"

    def term(found: re.Match[str]) -> str:
        before, after = found.string[: found.start()].rstrip(), found.string[found.end() :].lstrip()
        sign = found[1] or ("+" if before and before[-1] not in "(*/" else "")
        if sign == "+" and after[:1] in ("", "+", "-"):
            return "" if dice == "0" else dice if dice.startswith("-") else f"+{dice}"
        return f"{sign}({dice})"

    return _BONUS.sub(term, key_of(formula)).upper()


def check_damage(formula: str) -> None:
    check_formula(with_bonus(formula, "+1D4"))


def read_loss(text: str) -> tuple[str, str]:
    """The formulas for a success and a failure."""
    plain = key_of(text)
    if prefix := _LOSS_PREFIX.match(plain):
        plain = plain[prefix.end() :].removesuffix(")" if prefix[0].endswith("(") else "")
    success, *rest = (part.strip().upper() for part in plain.split("/"))
    if len(rest) != 1 or not success or not rest[0]:
        raise Error(_NOT_A_LOSS)
    check_formula(success)
    check_formula(rest[0])
    return success, rest[0]
