"""The chance of a roll, and where each point of it comes from. Rolling and the buttons both ask here."""

import operator

from takumori.base.records import per_record
from takumori.base.text import Catalog, Param, Text
from takumori.engine.character import Character
from takumori.engine.events import Contribution
from takumori.engine.statuses import status_parts
from takumori.systems.investigation.board import Board
from takumori.systems.investigation.edition import Chance, Edition
from takumori.systems.investigation.model import CarriedModifier
from takumori.systems.investigation.scenario import Boost, Item, Modifier
from takumori.systems.investigation.skills import category_key
from takumori.systems.investigation.state import State

SUPPORT_POINTS = 20

_OPERATIONS = {"-": operator.sub, "+": operator.add, "/": operator.floordiv, "×": operator.mul}


class T(Catalog, prefix="phase.chance"):
    support = Text("{who}の支援", "{who}’s support")
    item = Text("項目の補正", "The item")
    phase = Text("フェイズの補正", "The phase")
    penalty = Text("ペナルティ", "A penalty")
    bonus = Text("ボーナス", "A bonus")
    kp = Text("KPの補正", "The KP")
    supported = Text("支援", "Support")


@per_record
def _value(character: Character, name: str, edition: Edition[State, Character]) -> int | None:
    spelt = edition.skills.canonical(name)
    skill = edition.skills.unadjusted(spelt)
    if skill == spelt or edition.lists(character, spelt):
        return edition.value(character, name)
    whole, sign, amount = _value(character, skill, edition), spelt[len(skill)], spelt[len(skill) + 1 :]
    return None if whole is None else max(0, _OPERATIONS[sign](whole, int(amount)))


def skill_value(state: State, character: Character, name: str) -> int | None:
    """With any adjustment that the name ends in. None where the sheet lacks the skill."""
    return _value(character, name, state.edition)


def _fits(board: Board, rule: Modifier | Boost, item: Item, skill: str) -> bool:
    if rule.category and category_key(rule.category) != category_key(item.category):
        return False
    return not rule.skill or board.state.skills.covers(rule.skill, skill)


def _boons_on(board: Board, who: str, item: Item, skill: str) -> list[CarriedModifier]:
    return [
        boon
        for boon in board.state.session.progress.boons
        if boon.who == who and boon.effect.item in ("", item.id) and _fits(board, boon.effect, item, skill)
    ]


def contribution_of(boon: CarriedModifier, *, named: bool = True) -> Contribution:
    amount = boon.effect.amount
    return Contribution((named and boon.name) or (T.bonus if amount > 0 else T.penalty), amount)


def plain_chance(state: State, character: Character, skill: str) -> Chance:
    """For supports and other actions, which investigation modifiers do not touch."""
    return Chance(skill, skill_value(state, character, skill) or 0, status_parts(character))


def investigation_chance(
    board: Board, character: Character, item: Item, skill: str, adjust: int = 0
) -> Chance:
    who, state = character.id, board.state
    parts = list(status_parts(character))
    source: Param
    for source, modifiers in ((T.item, item.modifiers), (T.phase, board.phase.modifiers)):
        for modifier in modifiers:
            if _fits(board, modifier, item, skill) and (
                not modifier.slot or state.session.filling(modifier.slot) == who
            ):
                parts.append(Contribution(modifier.name or modifier.category or source, modifier.amount))
    boons = _boons_on(board, who, item, skill)
    parts += map(contribution_of, boons)
    helpers = board.supporters(who)
    dice = len(helpers) if state.edition.support_die(state) else 0
    for helper in () if dice else map(board.party.get, helpers):
        parts.append(Contribution(T.support(who=helper.title) if helper else T.supported, SUPPORT_POINTS))
    if adjust:
        parts.append(Contribution(T.kp, adjust))
    return Chance(skill, skill_value(state, character, skill) or 0, tuple(parts), tuple(boons), dice)


def best_first(board: Board, character: Character, item: Item) -> list[Chance]:
    """The item's allowed skills that the investigator has."""
    chances = [
        investigation_chance(board, character, item, skill)
        for skill in item.skills
        if skill_value(board.state, character, skill) is not None
    ]
    return sorted(chances, key=lambda chance: -chance.target)
