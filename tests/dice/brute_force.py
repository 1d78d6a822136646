"""Rolls a check with every sequence of faces."""

from fractions import Fraction

from takumori.dice.sources import NeedDice, TypedDice


def every_roll(check, depth=12):
    """Each roll with its chance, and the chance of needing more than `depth` dice."""
    rolls, unfinished, waiting = [], Fraction(0), [((), Fraction(1))]
    while waiting:
        faces, chance = waiting.pop()
        try:
            rolls.append((check.roll(TypedDice(faces)), chance))
        except NeedDice as need:
            if len(faces) + need.count > depth:
                unfinished += chance
            else:
                waiting += [((*faces, face), chance / need.sides) for face in range(1, need.sides + 1)]
    return rolls, unfinished
