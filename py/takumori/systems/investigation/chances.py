"""The chance of a roll, and where each point of it comes from. Rolling and the buttons both ask here."""

import operator
from collections.abc import Sequence
from functools import partial
from typing import Any

from takumori.base.records import per_record, replace
from takumori.base.text import Catalog, Text
from takumori.dice.result import Roll
from takumori.effects.conditions import Condition
from takumori.engine.character import Character
from takumori.engine.commands import Step, Subject, event
from takumori.engine.events import Contribution, Event
from takumori.engine.statuses import status_parts
from takumori.systems.investigation.board import Board, boards, with_progress
from takumori.systems.investigation.edition import Chance, Edition
from takumori.systems.investigation.model import CarriedModifier, SwitchedModifier
from takumori.systems.investigation.scenario import Boost, Item, Modifier
from takumori.systems.investigation.skills import category_key, folded
from takumori.systems.investigation.state import PhaseState, S, State

SUPPORT_POINTS = 20

_OPERATIONS = {"-": operator.sub, "+": operator.add, "/": operator.floordiv, "×": operator.mul}


class T(Catalog, prefix="phase.chance"):
    support = Text("{who}の支援", "{who}’s support")
    item = Text("項目の補正", "The item")
    phase = Text("フェイズの補正", "The phase")
    penalty = Text("ペナルティ", "Penalty")
    bonus = Text("ボーナス", "Bonus")
    kp = Text("KPの補正", "The KP")
    supported = Text("支援", "Support")


@per_record
def _value(character: Character, name: str, edition: Edition[State, Character]) -> int | None:
    spelt = edition.skills.canonical(name)
    skill = edition.skills.unadjusted(spelt)
    if skill == spelt or edition.lists(character, spelt):
        return edition.value(character, name)
    whole, sign, amount = _value(character, skill, edition), spelt[len(skill)], spelt[len(skill) + 1 :]
    if whole is None or edition.divisor(spelt) > 1:
        return whole
    return max(0, _OPERATIONS[sign](whole, int(amount)))


def skill_value(state: State, character: Character, name: str) -> int | None:
    """With any adjustment that the name ends in, unless that is a difficulty. None where the sheet lacks the skill."""
    return _value(character, name, state.edition)


def _fits(state: State, rule: Modifier | Boost, item: Item | None, skill: str) -> bool:
    if rule.category and (item is None or category_key(rule.category) != category_key(item.category)):
        return False
    return not rule.skill or state.skills.covers(rule.skill, skill)


def named_item(state: State, when: Condition) -> tuple[Board, Item] | None:
    """The item that a condition asks after. A text names it, so that it outlasts a revision."""
    wanted = folded(when.name)
    found = ((board, item) for board in reversed(boards(state)) for item in board.phase.items)
    return next((each for each in found if folded(each[1].name) == wanted), None)


def holds(state: PhaseState[Any], when: Condition, character: Character) -> bool:
    """Of any condition but a roll's."""
    if when.kind not in ("opened", "unopened"):
        return when.kind == "none" or when.holds(character)
    found = named_item(state, when)
    return (found is not None and found[0].is_open(found[1])) == (when.kind == "opened")


def boons_for(state: State, who: str, skill: str, item: Item | None = None) -> list[CarriedModifier]:
    """Those that a roll could have, whether or not they are on. With no `item` it is no investigation roll."""
    return [
        boon
        for boon in state.session.progress.boons
        if boon.who == who
        and (boon.effect.item in ("", item.id) if item else boon.effect.is_general)
        and _fits(state, boon.effect, item, skill)
    ]


def boons_on(
    state: PhaseState[Any], character: Character, skill: str, item: Item | None = None
) -> tuple[CarriedModifier, ...]:
    if not state.session.progress.boons:
        return ()
    found = boons_for(state, character.id, skill, item)
    return tuple([b for b in found if b.effect.is_on and holds(state, b.effect.when, character)])


def modifiers_for(board: Board, who: str, item: Item, skill: str) -> list[SwitchedModifier]:
    """The item's and the phase's that a roll could have, each as the investigator has set it."""
    found = []
    for owner, modifiers in ((item.id, item.modifiers), ("", board.phase.modifiers)):
        for each in modifiers:
            is_theirs = not each.slot or board.state.session.filling(each.slot) == who
            if is_theirs and _fits(board.state, each, item, skill):
                own = (s for s in board.run.switched if (s.who, s.item, s.modifier) == (who, owner, each))
                found.append(next(own, None) or SwitchedModifier(who, owner, each, each.switch))
    return found


def contribution_of(boon: CarriedModifier, *, named: bool = True) -> Contribution:
    amount = boon.effect.amount
    return Contribution((named and boon.name) or (T.bonus if amount > 0 else T.penalty), amount)


def carried_parts(state: PhaseState[Any], character: Character, *skills: str) -> tuple[Contribution, ...]:
    """What statuses, bonuses and penalties add to a roll of the edition's own. A source may be hidden."""
    boons = (boon for skill in skills for boon in boons_on(state, character, skill))
    once_each = {id(boon): contribution_of(boon, named=False) for boon in boons}
    return (*status_parts(character), *once_each.values())


def spent(state: S, boons: Sequence[CarriedModifier]) -> S:
    """After a roll that had them."""
    used = {id(boon) for boon in boons if boon.effect.lasts == "next" or boon.effect.switch == "once"}
    if not used:
        return state
    left = (
        replace(boon, effect=replace(boon.effect, switch="off")) if id(boon) in used else boon
        for boon in state.session.progress.boons
        if id(boon) not in used or boon.effect.lasts != "next"
    )
    return with_progress(state, boons=tuple(left))


def plain_chance(state: State, character: Character, skill: str) -> Chance:
    """For supports, other actions and what a trap calls for, which investigation modifiers do not touch."""
    boons = boons_on(state, character, skill)
    parts = (*status_parts(character), *map(contribution_of, boons))
    return Chance(
        skill, skill_value(state, character, skill) or 0, parts, boons, 0, state.edition.divisor(skill)
    )


def investigation_chance(
    board: Board, character: Character, item: Item, skill: str, adjust: int = 0
) -> Chance:
    who, state = character.id, board.state
    parts = list(status_parts(character))
    for each in modifiers_for(board, who, item, skill):
        if each.to != "off" and holds(state, (modifier := each.modifier).when, character):
            source = modifier.name or modifier.category or (T.item if each.item else T.phase)
            parts.append(Contribution(source, modifier.amount))
    boons = boons_on(state, character, skill, item)
    parts += map(contribution_of, boons)
    helpers = board.supporters(who)
    dice = len(helpers) if state.edition.support_die(state) else 0
    for helper in () if dice else map(board.party.get, helpers):
        parts.append(Contribution(T.support(who=helper.title) if helper else T.supported, SUPPORT_POINTS))
    if adjust:
        parts.append(Contribution(T.kp, adjust))
    return Chance(
        skill,
        skill_value(state, character, skill) or 0,
        tuple(parts),
        boons,
        dice,
        state.edition.divisor(skill),
    )


def best_first(board: Board, character: Character, item: Item) -> list[Chance]:
    """The item's allowed skills that the investigator has."""
    chances = [
        investigation_chance(board, character, item, skill)
        for skill in item.skills
        if skill_value(board.state, character, skill) is not None
    ]
    return sorted(chances, key=lambda chance: -chance.target)


def roll_chance(
    state: State, step: Step, text: Text, who: Character, chance: Chance, about: Subject = ""
) -> tuple[State, Roll]:
    label = state.skills.label(chance.skill)
    words = partial(event, text, who=who, skill=label, base=chance.base, about=about)
    roll = state.edition.check(state, chance).roll(step.dice_as(words))
    step.tell(
        lambda: _with_sources(
            words(roll=replace(roll, label=f"【{chance.skill}】"), parts=chance.parts), chance
        )
    )
    return spent(state, chance.boons), roll


def _with_sources(rolled: Event, chance: Chance) -> Event:
    """While the source of one of its modifiers is hidden, players read the roll with all of those unnamed."""
    boons = [boon for boon in chance.boons if boon.topic]
    if not boons:
        return rolled
    unnamed = {contribution_of(boon): contribution_of(boon, named=False) for boon in boons}
    vague = replace(rolled, parts=tuple(unnamed.get(part, part) for part in rolled.parts))
    return rolled.also_about(tuple(boon.topic for boon in boons)).or_else(vague)
