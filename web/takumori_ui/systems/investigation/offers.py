"""The KP's buttons for effects that wait, and the switches beside a roll."""

import re
from collections.abc import Callable, Iterable
from functools import partial
from itertools import groupby, takewhile
from typing import Any

from takumori.base.records import replace
from takumori.base.text import Param
from takumori.effects.clauses import SWITCHES, Switch
from takumori.engine.character import Character
from takumori.engine.commands import Command
from takumori.engine.names import unlettered
from takumori.systems.investigation.board import Board, board_of
from takumori.systems.investigation.chances import boons_for, contribution_of, modifiers_for
from takumori.systems.investigation.effects import T as Effects
from takumori.systems.investigation.effects import targets_of
from takumori.systems.investigation.foes import applies
from takumori.systems.investigation.model import Offer, Origin
from takumori.systems.investigation.offers import (
    EVERY_ENEMY,
    DismissOffer,
    SwitchBoon,
    SwitchModifier,
    TakeOffer,
    owner_of,
    said_of,
    taken_with,
    waiting,
)
from takumori.systems.investigation.scenario import Item, Note, Personal, Strengthen
from takumori.systems.investigation.state import State
from takumori.systems.investigation.wording import SECTIONS, T, modifier_text, provided_text, what_text
from takumori.table.log import LogEntry
from takumori_ui.context import UI, Action
from takumori_ui.markup import Node, div
from takumori_ui.page import Dialog
from takumori_ui.systems.investigation.common import kp_notes, narration, reading
from takumori_ui.widgets.basics import button, card, choices, dotted, hint, icon_button

_CHECK = re.compile("成功|失敗|succe|fail", re.IGNORECASE)


def _monsters(ui: UI[State], effect: Strengthen) -> tuple[dict[str, Param], str]:
    """Whom it may be for, and which of them its words seem to name."""
    state = ui.state
    loose = {unlettered(c.name): c for c in state.characters if not c.is_pc and not c.origin}
    options: dict[str, Param] = {"": effect.name} if effect.name else {}
    options |= {sheet.id: sheet.full_title for sheet in state.npc_sheets}
    options |= {npc.id: name or npc.title for name, npc in loose.items() if name != effect.name}
    return options | {EVERY_ENEMY: T.enemies}, effect.sheet or ("" if effect.name else EVERY_ENEMY)


def _row(ui: UI[State], board: Board, offer: Offer) -> Node:
    state, effect, title = ui.state, offer.effect, ui.t("対象", "Target")
    # An id comes round again after an undo or a restart.
    key = f"phase/offer/{offer.id}/{offer.origin.cause.topic}/{effect.kind}"
    chips: Node = None
    on: tuple[str, ...] = ()
    effects = [each.effect for each in taken_with(state, offer)]
    if isinstance(effect, Strengthen):
        options, named = _monsters(ui, effect)
        picked = ui.var(key, named)
        chosen = picked.value if picked.value in options else named
        on, chips = (chosen,) * bool(chosen), choices(ui, title, options, chosen, picked.set, look="chips")
        name = ui.say(options.get(chosen, T.nothing))
        effects = [replace(each, sheet="", name=name) if each is effect else each for each in effects]
    elif isinstance(effect, Personal):
        party = {who: each.title for who, each in board_of(state).party.items()}
        ticked = ui.var(key, [each.id for each in targets_of(board, effect, offer.origin.opener)])
        on = tuple(who for who in party if who in ticked.value)
        chips = choices(ui, title, party, on, ticked.flip, look="chips")
    is_penalty = offer.origin.section == "penalty"
    what = tuple(
        provided_text(state, what_text(state, board.phase, each, penalty=is_penalty), each.when)
        for each in effects
    )
    nobody = isinstance(effect, Personal) and not on
    take = button(
        ui,
        what,
        TakeOffer(offer.id, on),
        look="row",
        icon="zap",
        refusal=T.choose_whom if nobody else None,
        testid="take-offer",
    )
    dismiss = ui.t("見送る：{what}", "Decline: {what}", what=what)
    return [chips, div(".joined")[take, icon_button(ui, "x", dismiss, DismissOffer(offer.id), look="plain")]]


def _card(ui: UI[State], origin: Origin, offers: list[Offer]) -> Node:
    board, owner = owner_of(ui.state, origin)
    leading = [each for each in offers if taken_with(ui.state, each)[0] is each]
    options = [getattr(each.effect, "option", 0) for each in leading]
    body: list[Node] = []
    for words, group in groupby(leading, lambda each: each.effect.words):
        own = [*group]
        # A check in it is a button, unless the offer makes that roll itself.
        has_check = _CHECK.search(words) and all(each.effect.when.kind == "none" for each in own)
        body += [
            narration(ui, words) if has_check else reading(words),
            [_row(ui, board, each) for each in own],
        ]
    is_choice = any(option and options.count(option) > 1 for option in options)
    field = getattr(owner, origin.section, ())
    notes = [narration(ui, each.text) for each in field if isinstance(each, Note)]
    above = len([*takewhile(lambda each: isinstance(each, Note), field)])
    return card(
        dotted(ui.say(SECTIONS[origin.section]), origin.cause.name),
        hint(ui.t("タップするまで、何も起こりません。", "Nothing happens until you tap.")),
        notes[:above],
        body,
        notes[above:],
        is_choice
        and hint(
            ui.t(
                "「または」の効果は、1つを選ぶとほかは消えます。",
                "Taking one of a choice dismisses the rest.",
            )
        ),
        kp_notes(ui, owner.notes) if owner else None,
        tone="accent",
    )


def offer_cards(ui: UI[Any], offers: Iterable[Offer] | None = None) -> Node:
    """All that wait, by default. A player's view holds none."""
    shown = waiting(ui.state) if offers is None else offers
    return [_card(ui, origin, [*own]) for origin, own in groupby(shown, lambda each: each.origin)]


def _for_monsters(state: State, npcs: Iterable[Character]) -> list[Offer]:
    """Those that may be meant for one of these. One whose words name no sheet may be for any."""
    present = [each for each in npcs if not each.is_pc]
    return [
        offer
        for offer in waiting(state)
        if isinstance(effect := offer.effect, Strengthen)
        and any(not effect.sheet or applies(state, effect, npc) for npc in present)
    ]


def monster_cards(ui: UI[Any]) -> Node:
    """For the KP's combat screen: what waits for the NPCs at the table, and what was said of them."""
    npcs = ui.state.characters
    said = said_of(ui.state, npcs) if ui.gm else []
    title = ui.t("調査の結果", "From the investigation")
    return [
        offer_cards(ui, _for_monsters(ui.state, npcs)),
        said and card(title, [reading(words) for words in said]),
    ]


def _dialog(ui: UI[State]) -> Dialog:
    body = offer_cards(ui) or hint(ui.t("判断を待つ効果はありません。", "No effect is waiting."))
    return Dialog(ui.t("KPの判断待ち", "Waiting for the KP"), body, stays=True)


def under_result(ui: UI[Any], entry: LogEntry) -> Node:
    """On any screen: when an offer's moment comes, and when its monster comes on or a fight starts."""
    if not (offers := waiting(ui.state)):
        return None
    named = filter(None, (ui.state.find(who) for event in entry.events for who in event.who))
    is_new = any(event.text.id == Effects.offered.id for event in entry.events)
    text = ui.t("判断を待つ効果 {n}件", "Effects waiting: {n}", n=len(offers))
    return bool(is_new or _for_monsters(ui.state, named)) and button(
        ui, text, ui.opens(_dialog), icon="zap", testid="waiting-offers"
    )


def _switch(
    ui: UI[State], text: Param, words: str, now: Switch, turn: Callable[[Switch], Command[State]]
) -> Node:
    from takumori_ui.widgets.clauses import switch_row

    # `ui.do` leaves the dialog of the roll open.
    actions: dict[Switch, Action] = {to: partial(ui.do, turn(to)) for to in SWITCHES}
    return ui.allows(turn("off")) and switch_row(ui, text, words, now, actions)


def switches(
    ui: UI[Any],
    who: str,
    skills: Iterable[str] | None = None,
    item: Item | None = None,
    *,
    named: bool = False,
) -> Node:
    """Those that a roll of one of the skills could have or, with no `skills`, any roll on the sheet."""
    state, rows = ui.state, []
    boons = [b for b in state.session.progress.boons if b.who == who and b.effect.is_offer]
    if not (boons or item):
        return None
    board, rolled = board_of(state), [*(skills or ())]
    fitting = {boon.id for skill in rolled for boon in boons_for(state, who, skill, item)}
    for boon in boons:
        if boon.id in fitting or (skills is None and boon.effect.is_general):
            what = provided_text(state, what_text(state, board.phase, boon.effect), boon.effect.when)
            text = T.to(whom=state.get(who).title if named else contribution_of(boon).source, what=what)
            rows.append(
                _switch(
                    ui, text, boon.effect.words, boon.effect.switch, partial(SwitchBoon, who, boon=boon.id)
                )
            )
    for each in {m: 0 for skill in rolled if item for m in modifiers_for(board, who, item, skill)}:
        if (modifier := each.modifier).is_offer:
            turn = partial(SwitchModifier, who, item=each.item, modifier=modifier.id)
            rows.append(
                _switch(
                    ui,
                    modifier_text(state, replace(modifier, switch="automatic")),
                    modifier.words,
                    each.to,
                    turn,
                )
            )
    return any(rows) and div(".list")[rows]
