"""`3PB` throws three pebbles."""

from takumori.base.records import record
from takumori.dice.check import Check, Notation, result_line, throw
from takumori.dice.grammar import read_pool
from takumori.dice.result import DiceRow, Roll, listed


@record
class Pebbles(Check):
    count: int

    def roll(self, dice):
        faces, command = throw(dice, self.count, 6), f"{self.count}PB"
        hits = faces.count(6)
        return Roll(
            result_line(f"({command})", listed(faces), hits), hits, command=command, rows=(DiceRow(6, faces),)
        )


def _read(scan):
    count = read_pool(scan)
    scan.expect("PB")
    return Pebbles(count)


NOTATION = Notation({"PB": _read})
