"""Automatic fire (N14): `FAR(30,70,98)`. It counts the bullets that hit, and leaves their damage to be rolled."""

import re
from collections.abc import Iterator

from takumori.base.records import record
from takumori.base.text import Text
from takumori.dice.check import Check, result_line
from takumori.dice.grammar import read_number
from takumori.dice.result import DiceRow, Roll
from takumori.dice.scanner import Scanner
from takumori.dice.sources import Dice
from takumori.games.coc7.levels import LEVELS, FireWords, Level, Words, level_of, throw

_MAX_BULLETS = 100
_MAX_BONUS = 2
_LEAST_VOLLEY = 3
_STAGES = {
    Level.REGULAR: None,
    Level.HARD: FireWords.now_hard,
    Level.EXTREME: FireWords.now_extreme,
    Level.CRITICAL: FireWords.now_critical,
}
_LAST_STAGES = {"R": Level.REGULAR, "H": Level.HARD, "E": Level.EXTREME, "C": Level.CRITICAL}

_COMMA = re.compile(r"\s*,\s*")
_BLANK = re.compile(r"\s*[,)]")
_LETTER = re.compile(r"[RHEC](?![A-Z0-9])")
_NOT_POSITIVE = Text(
    "弾数、技能値、ボレーの弾数は1以上にしてください。",
    "The bullets, the skill and a volley’s size must each be 1 or more.",
)
_BAD_BONUS = Text("FARのボーナス・ダイスは-2から2までです。", "The bonus dice of FAR go from -2 to 2.")
_BAD_STAGE = Text(
    "連射をやめる難易度は r、h、e のどれかです。指定しないなら、FAR(30,70,98,0,,4) のように空けておきます。",
    "The difficulty to stop at is r, h or e. For none, leave it blank, as in FAR(30,70,98,0,,4).",
)


@record
class AutomaticFire(Check):
    """Volleys until the bullets run out, the gun jams or the `last` difficulty has been tried."""

    bullets: int
    skill: int
    malfunction: int
    bonus: int = 0
    last: Level = Level.CRITICAL
    volley: int | None = None
    """The bullets of one volley, where the shooter wants fewer than the skill allows."""

    @property
    def _largest_volley(self) -> int:
        return max(self.skill // 10, _LEAST_VOLLEY)

    def _corrections(self) -> Iterator[Text]:
        """A number that is out of range is brought into it, and the result says so."""
        if self.bullets > _MAX_BULLETS:
            yield FireWords.too_many(limit=_MAX_BULLETS)
        if self.volley is not None and self.volley > (most := self._largest_volley):
            yield (FireWords.volley_over if most > _LEAST_VOLLEY else FireWords.volley_fixed)(size=most)
        elif self.volley is not None and self.volley < _LEAST_VOLLEY:
            yield FireWords.volley_under
        if self.malfunction < 0:
            yield FireWords.unsigned

    def _volleys(self) -> Iterator[tuple[int, Level]]:
        """The bonus dice of each and the level that it needs: a penalty past two raises the difficulty."""
        yield from ((bonus, Level.REGULAR) for bonus in range(self.bonus, -_MAX_BONUS - 1, -1))
        yield from ((-_MAX_BONUS, stage) for stage in _STAGES if Level.REGULAR < stage <= self.last)

    def roll(self, dice: Dice) -> Roll:
        lines = [*(note.render("ja") for note in self._corrections()), f"{Words.bonus.ja}[{self.bonus}]"]
        size = max(min(self.volley or self._largest_volley, self._largest_volley), _LEAST_VOLLEY)
        left, hits, impales, jammed = min(self.bullets, _MAX_BULLETS), 0, 0, False
        rows: list[DiceRow] = []
        for number, (bonus, stage) in enumerate(self._volleys(), 1):
            if raised := _STAGES[stage]:
                lines.append(raised.ja)
            face, row = throw(dice, bonus)
            rows.append(row)
            level = Level.FUMBLE if raised and face >= 96 else level_of(face, self.skill, self.skill)
            heading = FireWords.volley(number=number)
            line = result_line(heading, ", ".join(map(str, row.faces)), LEVELS[level])
            if jammed := face >= abs(self.malfunction):
                lines.append(f"{line}　{FireWords.jam.ja}")
                break
            fired = min(size, left)
            hit, impaled = _landed(fired, level, stage)
            lines.append(f"{line}　{FireWords.landed(hits=hit, impales=impaled).render('ja')}")
            left, hits, impales = left - fired, hits + hit, impales + impaled
            if not left:
                break
        else:
            if self.last < Level.CRITICAL:
                lines.append(FireWords.stopped.ja)
        tally = FireWords.tally(hits=hits, impales=impales, left=left)
        text = "\n".join([*lines, f"＞ {tally.render('ja')}"])
        return Roll(text, rows=tuple(rows), verdict=FireWords.jammed(tally=tally) if jammed else tally)


def _landed(fired: int, level: Level, stage: Level) -> tuple[int, int]:
    """The bullets of a volley that simply hit, and those that impale."""
    half = max(fired // 2, 1)
    if level < stage:
        return 0, 0
    return (fired - half, half) if level >= Level.EXTREME and stage < Level.CRITICAL else (half, 0)


def _read_positive(scan: Scanner) -> int:
    start = scan.position
    if (value := read_number(scan)) < 1:
        raise scan.error(_NOT_POSITIVE, start)
    return value


def _is_given(scan: Scanner) -> bool:
    """Move on to an optional argument, which may be left out or blank."""
    return bool(scan.take(_COMMA)) and not scan.peek(_BLANK)


def read(scan: Scanner) -> AutomaticFire:
    scan.expect("FAR")
    scan.expect("(")
    bullets = _read_positive(scan)
    scan.expect(",")
    skill = _read_positive(scan)
    scan.expect(",")
    malfunction = read_number(scan)
    start = scan.position + 1
    bonus = read_number(scan) if _is_given(scan) else 0
    if abs(bonus) > _MAX_BONUS:
        raise scan.error(_BAD_BONUS, start)
    last = Level.CRITICAL
    if _is_given(scan):
        if not (letter := scan.take(_LETTER)):
            raise scan.error(_BAD_STAGE)
        last = _LAST_STAGES[letter[0]]
    volley = _read_positive(scan) if _is_given(scan) else None
    scan.expect(")")
    return AutomaticFire(bullets, skill, malfunction, bonus, last, volley)
