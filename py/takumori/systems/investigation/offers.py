"""What a text may or may not mean: the KP's buttons, and the switches beside a roll. Neither acts until tapped."""

import re
from collections.abc import Iterable
from typing import Literal

from takumori.base.records import record, replace
from takumori.base.text import Catalog, Text
from takumori.effects.clauses import Switch
from takumori.effects.conditions import OUTCOMES
from takumori.engine.character import Character
from takumori.engine.commands import Command, ForCharacter, Step
from takumori.engine.edits import read
from takumori.engine.events import GM_ONLY
from takumori.engine.features import Feature
from takumori.engine.names import unlettered
from takumori.engine.world import Missing
from takumori.systems.investigation.board import Board, board_of, boards, with_progress, with_run
from takumori.systems.investigation.effects import Happening, with_offer
from takumori.systems.investigation.foes import sheet_with
from takumori.systems.investigation.model import CarriedModifier, Offer, Origin, SwitchedModifier
from takumori.systems.investigation.scenario import (
    Boost,
    Drain,
    Effect,
    Harm,
    Item,
    Modifier,
    Note,
    Recover,
    Scene,
    Shock,
    Strengthen,
)
from takumori.systems.investigation.skills import folded
from takumori.systems.investigation.state import State
from takumori.systems.investigation.wording import SECTIONS, effect_text, points

EVERY_ENEMY = "*"

_RECURS = re.compile(r"毎|ごと|たび|度に|\b(?:each|every) (?:round|turn|time)", re.I)
_SETTLED = Text("この効果は、すでに処理されています。", "That effect has been settled.")


class T(Catalog, prefix="phase.offer"):
    dismissed = Text("【{section}】見送った：{what}", "[{section}] Dismissed: {what}")
    on = Text("{who}：{amount}の補正をオンにした。", "{who} switched a modifier of {amount} on.")
    off = Text("{who}：{amount}の補正をオフにした。", "{who} switched a modifier of {amount} off.")


def waiting(state: State) -> list[Offer]:
    return [offer for offer in state.session.progress.offers if offer.status == "waiting"]


def owner_of(state: State, origin: Origin) -> tuple[Board, Item | Scene | None]:
    for board in boards(state):
        things: tuple[Item | Scene, ...] = (*board.phase.items, *board.phase.scenes)
        for thing in things:
            if board.topic(thing) == origin.cause.topic:
                return board, thing
    return board_of(state), None


def reworded(before: State, state: State) -> State:
    """A revision that changes what waits puts its own effects in their place."""
    for origin in dict.fromkeys(offer.origin for offer in waiting(state)):
        old, new = (getattr(owner_of(each, origin)[1], origin.section, ()) for each in (before, state))
        stale = [o for o in waiting(state) if o.origin == origin and o.effect in old and o.effect not in new]
        if stale:
            state = _settled(state, stale, "dismissed")
            for effect in (each for each in new if each not in old and not isinstance(each, Note)):
                state = with_offer(state, effect, origin)
    return state


def said_of(state: State, npcs: Iterable[Character]) -> list[str]:
    """What applied penalties and taken offers said of these NPCs. No number may stand for all of it."""
    progress = state.session.progress
    names = {folded(unlettered(npc.name)) for npc in npcs if npc.name and not npc.is_pc}
    effects = (effect for run in progress.runs for toll in run.tolls for effect in toll.effects)
    notes = (effect.text for effect in effects if isinstance(effect, Note))
    taken = (offer.effect.words for offer in progress.offers if offer.status == "taken")
    return [
        words for words in dict.fromkeys((*notes, *taken)) if any(name in folded(words) for name in names)
    ]


def taken_with(state: State, offer: Offer) -> list[Offer]:
    """All that turn on one roll are taken at once, so that it is made once."""
    when = offer.effect.when
    if when.kind not in OUTCOMES:
        return [offer]
    same = (each for each in waiting(state) if each.origin == offer.origin)
    return [each for each in same if each.effect.when.kind in OUTCOMES and each.effect.when.name == when.name]


def _settled(state: State, offers: list[Offer], status: Literal["taken", "dismissed"]) -> State:
    every = state.session.progress.offers
    return with_progress(
        state,
        offers=tuple(replace(o, status=status) if any(o is each for each in offers) else o for o in every),
    )


@record
class _OnOffer(Command[State]):
    offer: str

    def found(self, state: State) -> Offer:
        offer: Offer = read(state, ("session", "progress", "offers", self.offer))
        return offer

    def refusal(self, state: State) -> Text | None:
        return None if self.found(state).status == "waiting" else _SETTLED


@record
class TakeOffer(_OnOffer, wire_name="phase.TakeOffer"):
    """With no `on`, it falls on whom it names. Its alternatives are dismissed, and one that recurs waits again."""

    on: tuple[str, ...] = ()
    """Investigators or, for what befalls a monster, one sheet, one NPC or `EVERY_ENEMY`."""

    def _aimed(self, state: State, effect: Effect) -> Effect:
        if isinstance(effect, Boost) and effect.is_offer:
            return replace(effect, switch="on")
        if not isinstance(effect, Strengthen) or not self.on:
            return effect
        if self.on[0] == EVERY_ENEMY:
            return replace(effect, sheet="", name="")
        if sheet_with(state, self.on[0]):
            return replace(effect, sheet=self.on[0], name="")
        return replace(effect, sheet="", name=unlettered(state.get(self.on[0]).name))

    def run(self, state: State, step: Step) -> State:
        offer, board = self.found(state), board_of(state)
        taken, happening = taken_with(state, offer), Happening(step, offer.origin)
        on = () if isinstance(offer.effect, Strengthen) else tuple(dict.fromkeys(self.on))
        if any(who not in board.party for who in on):
            raise Missing
        kin = [each for each in state.session.progress.offers if each.origin == offer.origin]
        option = getattr(offer.effect, "option", 0)
        rivals = [each for each in kin if option and getattr(each.effect, "option", 0) == option]
        # The words are read once, and not where they would give a monster's numbers away.
        worded = [each for each in kin if each.effect.words == offer.effect.words]
        is_told = all(each.status != "taken" and not isinstance(each.effect, Strengthen) for each in worded)
        left = [each for each in rivals if each.status == "waiting" and not any(each is own for own in taken)]
        state = _settled(_settled(state, taken, "taken"), left, "dismissed")
        for each in taken:
            if isinstance(each.effect, Shock | Harm | Recover | Drain) and _RECURS.search(each.effect.words):
                state = with_offer(state, each.effect, offer.origin)
        with step.about(board.phase_topic):
            if offer.effect.words and is_told:
                happening.tell(state, offer.effect.words)
            return happening.play(state, [self._aimed(state, each.effect) for each in taken], on)


@record
class DismissOffer(_OnOffer, wire_name="phase.DismissOffer"):
    def run(self, state: State, step: Step) -> State:
        offer = self.found(state)
        what = effect_text(state, board_of(state).phase, offer.effect)
        step.log(T.dismissed, section=SECTIONS[offer.origin.section], what=what, audience=GM_ONLY)
        return _settled(state, taken_with(state, offer), "dismissed")


@record
class _Switches(ForCharacter[State]):
    to: Switch

    def stale_if_changed(self, view: State) -> object:
        return None

    def tell(self, state: State, step: Step, amount: int) -> None:
        text = T.off if self.to == "off" else T.on
        step.log(text, who=state.get(self.who), amount=points(amount), minor=True)


@record
class SwitchBoon(_Switches, wire_name="phase.SwitchBoon"):
    """Of a bonus or a penalty that the investigator carries."""

    boon: str

    def _found(self, state: State) -> CarriedModifier:
        boon: CarriedModifier = read(state, ("session", "progress", "boons", self.boon))
        if boon.who != self.who or not boon.effect.is_offer or self.to == "automatic":
            raise Missing
        return boon

    def refusal(self, state: State) -> Text | None:
        self._found(state)
        return None

    def run(self, state: State, step: Step) -> State:
        boon = self._found(state)
        self.tell(state, step, boon.effect.amount)
        turned = replace(boon, effect=replace(boon.effect, switch=self.to))
        boons = (turned if each is boon else each for each in state.session.progress.boons)
        return with_progress(state, boons=tuple(boons))


@record
class SwitchModifier(_Switches, wire_name="phase.SwitchModifier"):
    """Of an item's open data or, with no `item`, of the phase's. Turning one on turns its alternatives off."""

    item: str
    modifier: str

    def _among(self, state: State) -> tuple[Modifier, tuple[Modifier, ...]]:
        board = board_of(state)
        modifiers = (board.item(self.item) if self.item else board.phase).modifiers
        found = next((each for each in modifiers if each.id == self.modifier and each.is_offer), None)
        if found is None or self.to == "automatic" or self.who not in board.party:
            raise Missing
        return found, modifiers

    def refusal(self, state: State) -> Text | None:
        self._among(state)
        return None

    def run(self, state: State, step: Step) -> State:
        (modifier, modifiers), board = self._among(state), board_of(state)
        with step.about(board.topic(board.item(self.item)) if self.item else board.phase_topic):
            self.tell(state, step, modifier.amount)
        is_choice = modifier.option and self.to != "off"
        settings: dict[Modifier, Switch] = {
            each: "off"
            for each in modifiers
            if is_choice and each.is_offer and each.option == modifier.option
        }
        settings[modifier] = self.to
        own = (self.who, self.item)
        others = (s for s in board.run.switched if (s.who, s.item) != own or s.modifier not in settings)
        new = (SwitchedModifier(*own, each, to) for each, to in settings.items() if to != each.switch)
        return with_run(state, switched=(*others, *new))


FEATURE = Feature[State](commands=(TakeOffer, DismissOffer, SwitchBoon, SwitchModifier))
