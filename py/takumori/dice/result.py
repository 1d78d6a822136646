"""What a roll leaves behind. The log saves these, so their fields are part of the save format."""

from takumori.base.records import record
from takumori.base.text import Text


@record("result.Row")
class DiceRow:
    """Dice that were thrown together, such as one term of a sum or one round of a DX check."""

    sides: int
    faces: tuple[int, ...]
    counted: tuple[int, ...] | None = None
    """The positions in `faces` that counted (kept, succeeded, exploded); None where all add up."""


@record("result.Outcome")
class RepeatOutcome:
    """How one roll of a repeat went."""

    success: bool | None = None
    critical: bool = False
    special: bool = False
    fumble: bool = False


@record("result.Roll")
class Roll:
    """A finished roll."""

    text: str
    """BCDice's result line, in Japanese."""
    total: int | None = None
    success: bool | None = None
    critical: bool = False
    special: bool = False
    fumble: bool = False
    secret: bool = False
    command: str = ""
    """What rolls this again, without the label."""
    label: str = ""
    rows: tuple[DiceRow, ...] = ()
    verdict: Text | None = None
    """The outcome in the game's own words, or the answer of a roll that has no total."""
    raised: int | None = None
    """What the total counts as, where a rule lifts it above the dice."""
    repeats: tuple[RepeatOutcome, ...] = ()

    @property
    def score(self) -> int | None:
        """The number to show."""
        return self.total if self.raised is None else self.raised


def listed(faces: tuple[int, ...] | list[int]) -> str:
    return ",".join(map(str, faces))
