"""Dice drawn as themselves. Each is one element, and the style sheet gives it its shape."""

from collections.abc import Sequence

from markupsafe import Markup

from takumori.dice.result import DiceRow, Roll

_DICE_SHOWN = 60
_ROWS_SHOWN = 12
_SHAPED = (4, 6, 8, 10, 12, 20)


def percentile_die(face: int | None, look: str = "", *, tens: bool) -> str:
    """One d10 of a pair, as it is printed: 00 to 90, or 0 to 9."""
    shown = "?" if face is None else f"{face % 10}{'0' * tens}"
    return f'<span class="die d10{" tens" * tens} {look}">{shown}</span>'


def die(sides: int, face: int | None, look: str = "") -> str:
    """With no face, one that has yet to be rolled. A d100 is its pair of d10s."""
    if sides == 100:
        tens = percentile_die(face and face // 10, look, tens=True)
        return f'<span class="pair">{tens}{percentile_die(face, look, tens=False)}</span>'
    shape = f"d{sides}" if sides in _SHAPED else "dn"
    if face is None:
        return f'<span class="die {shape} {look}">?</span>'
    pips = f" p{face:d}" if sides == 6 else ""
    return f'<span class="die {shape}{pips} {look}">{face:d}</span>'


def _row(row: DiceRow) -> str:
    counted = None if row.counted is None else set(row.counted)
    dice = " ".join(
        die(row.sides, face, "" if counted is None else "on" if at in counted else "off")
        for at, face in enumerate(row.faces[:_DICE_SHOWN])
    )
    return f'<span class="dice-row">{dice}{" …" if len(row.faces) > _DICE_SHOWN else ""}</span> '


def is_chain(roll: Roll) -> bool:
    """Whether each row was thrown because of the one before it."""
    return len(roll.rows) > 1 and all(row.counted for row in roll.rows[:-1]) and roll.critical


def count_of(rows: Sequence[DiceRow]) -> int:
    return sum(len(row.faces) * (2 if row.sides == 100 else 1) for row in rows)


def dice_view(roll: Roll) -> Markup:
    """The more there are, the smaller."""
    rows = roll.rows[:_ROWS_SHOWN]
    count = count_of(rows)
    size = "few" if count <= 3 else "some" if count + len(rows) <= 9 else "many" if count <= 22 else "heap"
    more = "…" if len(roll.rows) > _ROWS_SHOWN else ""
    chain = " chain" if is_chain(roll) else ""
    return Markup(
        f'<span class="dice {size}{chain}">{"".join(map(_row, rows))}{more}</span>' if count else ""
    )
