"""The chance of a roll, and where each point of it comes from. Rolling and the buttons both ask here."""

from fractions import Fraction
from typing import NamedTuple

from takumori.base.text import Catalog, Param, Text
from takumori.engine.events import Contribution
from takumori.engine.statuses import status_parts
from takumori.games.coc6.sheet.character import Investigator
from takumori.systems.investigation.board import Board
from takumori.systems.investigation.model import Boon
from takumori.systems.investigation.scenario import Boost, Item, Modifier
from takumori.systems.investigation.skills import category_key, covers, skill_value

SUPPORT_POINTS = 20


class T(Catalog, prefix="phase.chance"):
    support = Text("{who}の支援", "{who}’s support")
    item = Text("項目の補正", "The item")
    phase = Text("フェイズの補正", "The phase")
    penalty = Text("ペナルティ", "A penalty")
    bonus = Text("ボーナス", "A bonus")
    kp = Text("KPの補正", "The KP")
    supported = Text("支援", "Support")


def odds_of(target: int) -> Fraction:
    """A roll of 100 always fails."""
    return Fraction(max(0, min(target, 99)), 100)


class Chance(NamedTuple):
    skill: str
    base: int
    parts: tuple[Contribution, ...]
    boons: tuple[Boon, ...] = ()
    """Those among the parts."""

    @property
    def target(self) -> int:
        return self.base + sum([part.amount for part in self.parts])

    @property
    def odds(self) -> Fraction:
        return odds_of(self.target)


def _fits(rule: Modifier | Boost, item: Item, skill: str) -> bool:
    if rule.category and category_key(rule.category) != category_key(item.category):
        return False
    return not rule.skill or covers(rule.skill, skill)


def _boons_on(board: Board, who: str, item: Item, skill: str) -> list[Boon]:
    return [
        boon
        for boon in board.state.session.progress.boons
        if boon.who == who and boon.effect.item in ("", item.id) and _fits(boon.effect, item, skill)
    ]


def part_of(boon: Boon, *, named: bool = True) -> Contribution:
    amount = boon.effect.amount
    return Contribution((named and boon.name) or (T.bonus if amount > 0 else T.penalty), amount)


def plain_chance(character: Investigator, skill: str) -> Chance:
    """For supports and other actions, which investigation modifiers do not touch."""
    return Chance(skill, skill_value(character, skill) or 0, status_parts(character))


def investigation_chance(
    board: Board, character: Investigator, item: Item, skill: str, adjust: int = 0
) -> Chance:
    who, state = character.id, board.state
    parts = list(status_parts(character))
    source: Param
    for source, modifiers in ((T.item, item.modifiers), (T.phase, board.phase.modifiers)):
        for modifier in modifiers:
            if _fits(modifier, item, skill) and (
                not modifier.slot or state.session.filling(modifier.slot) == who
            ):
                parts.append(Contribution(modifier.name or modifier.category or source, modifier.amount))
    boons = _boons_on(board, who, item, skill)
    parts += map(part_of, boons)
    for aid in board.run.aids:
        if aid.waiting and aid.target == who:
            helper = board.party.get(aid.by)
            parts.append(Contribution(T.support(who=helper.title) if helper else T.supported, SUPPORT_POINTS))
    if adjust:
        parts.append(Contribution(T.kp, adjust))
    return Chance(skill, skill_value(character, skill) or 0, tuple(parts), tuple(boons))


def best_first(board: Board, character: Investigator, item: Item) -> list[Chance]:
    """The item's allowed skills that the investigator has."""
    chances = [
        investigation_chance(board, character, item, skill)
        for skill in item.skills
        if skill_value(character, skill) is not None
    ]
    return sorted(chances, key=lambda chance: -chance.target)
