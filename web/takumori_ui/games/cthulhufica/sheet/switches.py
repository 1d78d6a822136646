"""A character's offers as switches, and the buttons for what happens when the table says so."""

from collections.abc import Iterable

from takumori.base.records import replace
from takumori.effects.clauses import AT_ONCE, STATS, Stat
from takumori.effects.terms import Term
from takumori.effects.wording import clause_text
from takumori.engine.edits import Path
from takumori.games.cthulhufica.combat.actions import ApplyClause, RollCheck, by_hand, within_reach
from takumori.games.cthulhufica.session.board import prizes_of
from takumori.games.cthulhufica.sheet.character import Burster
from takumori.games.cthulhufica.sheet.combos import reckon
from takumori.games.cthulhufica.sheet.terms import TRAITS
from takumori.games.cthulhufica.state import State
from takumori_ui.context import UI
from takumori_ui.markup import Node, div
from takumori_ui.page import Dialog
from takumori_ui.widgets.basics import button, hint
from takumori_ui.widgets.clauses import ClauseOptions, offer_rows

OPTIONS = ClauseOptions(
    {str(trait): name for trait, name in TRAITS.items()},
    tuple(STATS),
    ("collapse", "hp", "hp_share", "status", "no_status", "hit", "hurt", "succeeded", "failed"),
    copies=("prized",),
)


def _with_prize(ui: UI[State], character: Burster, term: Term) -> Term:
    """A sheet has no word of a prize, but whoever may read the prize is shown them."""
    if term.path[0] != "prized":
        return term
    prizes = [prize for prize in prizes_of(ui.state, character.id) if prize.clauses]
    if len(prizes) != len(character.prized):
        return term
    prize = prizes[int(term.path[1])]
    words = prize.clauses[int(term.path[-1])].words
    return term._replace(name=prize.title, clause=replace(term.clause, words=words))


def switches(ui: UI[State], character: Burster, terms: Iterable[Term], *, said: str = "") -> Node:
    """Each offer once, however many of the rolls on the screen it could change."""
    found = {term.path: term for term in terms if term.clause.is_offer and term.path}
    shown = [_with_prize(ui, character, term) for term in found.values()]
    return offer_rows(ui, character.id, shown, OPTIONS, said=said) if shown else None


def switches_of(ui: UI[State], commands: Iterable[object]) -> Node:
    """Those of each character who is to make one of these checks, under its name."""
    checks = [(ui.state.get(each.who), each.combo) for each in commands if isinstance(each, RollCheck)]
    rows = [(who, switches(ui, who, reckon(who, combo, ui.state.settings).offers)) for who, combo in checks]
    return [[len(rows) > 1 and hint(ui.say(who.title)), own] for who, own in rows if own]


def standing(character: Burster, *stats: Stat) -> list[Term]:
    """The terms for these numbers that need no combo. With no `stats`, all that are not buttons."""
    return [
        term
        for term in (*character.in_effect, *character.on_outcome)
        if (
            term.clause.stat in stats
            if stats
            else term.clause.stat not in AT_ONCE or term in character.on_outcome
        )
    ]


def hand_buttons(ui: UI[State], character: Burster, *, named: bool = False) -> Node:
    def row(term: Term) -> Node:
        shown, command = _with_prize(ui, character, term), ApplyClause(character.id, term.path)
        change = clause_text(term.clause, term.level, OPTIONS.skills)
        source = (character.title, shown.title) if named else shown.title
        is_own = term.clause.is_for_bearer
        return ui.allows(command) and button(
            ui,
            ui.t("{name}：{change}", "{name}: {change}", name=source, change=change),
            command if is_own else ui.opens(_whom_dialog, character.id, term.path),
            look="row",
            icon="sparkles",
            detail=shown.clause.words,
            testid="apply-clause",
        )

    rows = [each for each in map(row, by_hand(character)) if each]
    return rows and div(".list")[rows]


def _whom_dialog(ui: UI[State], who: str, path: Path) -> Dialog:
    rows = [
        button(ui, c.title, ApplyClause(who, path, c.id), look="row") for c in within_reach(ui.state, who)
    ]
    return Dialog(ui.t("対象", "Targets"), div(".list")[rows])
