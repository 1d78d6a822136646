"""An effect's clauses: the switches beside a roll, and the form that corrects one."""

from collections.abc import Iterable, Mapping
from functools import partial
from typing import Any, NamedTuple

from takumori.base.text import Param, Text
from takumori.effects.clauses import OF_CHECKS, OF_ROLLS, OF_SHEETS, STATS, SWITCHES, Clause, Stat, Switch
from takumori.effects.conditions import KINDS, Condition, ConditionKind
from takumori.effects.formulas import has_dice
from takumori.effects.switches import SetSwitch
from takumori.effects.terms import Term, offers
from takumori.effects.wording import clause_text
from takumori.engine.edits import Edit, Path, read
from takumori_ui.context import UI, Action
from takumori_ui.markup import Node, div
from takumori_ui.page import Dialog
from takumori_ui.widgets.basics import button, callout, done_button, hint, icon_button, prose
from takumori_ui.widgets.forms import Editor
from takumori_ui.widgets.lists import list_editor
from takumori_ui.widgets.ticks import box

BLANK_CLAUSE = Clause()

_NUMBER = Text("変わる数値", "Number")
_SKILLS = Text("技能（選ばなければすべて）", "Skills (none for all)")
_CONDITION = Text("条件", "Condition")


class ClauseOptions(NamedTuple):
    """What a game's rules have a use for."""

    skills: Mapping[str, Param]
    stats: tuple[Stat, ...]
    conditions: tuple[ConditionKind, ...]
    copies: tuple[str, ...] = ()
    """A sheet's fields whose clauses follow something else, and so are corrected there."""
    names: Mapping[str, Param] = {}
    """The game's own words for some numbers and kinds of roll."""


def clause_facts(ui: UI[Any], clauses: Iterable[Clause], level: int, options: ClauseOptions) -> list[str]:
    """An offer is marked with its box, ticked if it is on."""
    marks = {"automatic": "", "off": "☐ ", "once": "☑ ", "on": "☑ "}
    return [
        marks[each.switch] + ui.say(clause_text(each, level, options.skills, options.names))
        for each in clauses
    ]


def switch_row(
    ui: UI[Any], text: Param, words: Param, switch: Switch, turn: Mapping[Switch, Action], more: Node = None
) -> Node:
    """A tap is for this once, and the pin leaves it on. `turn` has an action for `off`, `once` and `on`."""
    is_on, is_kept = switch != "off", switch == "on"
    tick = button(
        ui,
        text,
        turn["off" if is_on else "once"],
        look="row",
        icon=box(is_on),
        pressed=is_on,
        detail=words,
        testid="offer",
    )
    keep = ui.t("オンのままにする：{what}", "Leave on: {what}", what=text)
    pin = button(
        ui, "", turn["once" if is_kept else "on"], icon="pin", pressed=is_kept, name=keep, testid="keep-offer"
    )
    return div(".joined")[tick, is_on and pin, more]


def offer_rows(
    ui: UI[Any], who: str, terms: Iterable[Term], options: ClauseOptions, *, said: str = ""
) -> Node:
    """The switches among a character's terms, for whoever plays that character.

    They repeat no words of a text that is `said` beside them.
    """
    rows = [
        _offer_row(ui, who, term, options, "" if term.clause.words in said else term.clause.words)
        for term in offers(terms)
        if ui.allows(SetSwitch(who, term.path, "off"))
    ]
    return rows and div(".list")[rows]


def _offer_row(ui: UI[Any], who: str, term: Term, options: ClauseOptions, words: str) -> Node:
    clause, path = term.clause, ("characters", who, *term.path)
    change = clause_text(clause, term.level, options.skills, options.names)
    text = ui.t("{name}：{change}", "{name}: {change}", name=term.title, change=change)
    # `ui.do` leaves the dialog of the roll open, where a command's own button would close it.
    turn: dict[Switch, Action] = {to: partial(ui.do, SetSwitch(who, term.path, to)) for to in SWITCHES}
    if _is_never_used_up(clause):
        turn |= {"once": turn["on"]}
    correct = ui.opens(_clause_dialog, path, options)
    may_correct = term.path[0] not in options.copies and ui.allows(Edit((*path, "amount"), clause.amount))
    if clause.is_blank and may_correct:
        turn |= {"once": ui.opens(_amount_dialog, who, term.path, options)}
    name = ui.t("直す：{what}", "Edit: {what}", what=text)
    pencil = may_correct and icon_button(ui, "pencil", name, correct, look="plain")
    return switch_row(ui, text, words, clause.switch, turn, pencil)


def _clause_dialog(ui: UI[Any], path: Path, options: ClauseOptions) -> Dialog:
    body = _clause_fields(options, ui, Editor(ui, path))
    return Dialog(ui.t("数値を直す", "Edit a number"), body, done_button(ui), stays=True)


def _amount_dialog(ui: UI[Any], who: str, path: Path, options: ClauseOptions) -> Dialog:
    """For an offer that was tapped before it had an amount: it is switched on once it has."""
    form: Editor[Clause] = Editor(ui, ("characters", who, *path))
    clause, asked = form.value, ("name",) if form.value.stat == "status" else ()
    on = SetSwitch(who, path, "on" if _is_never_used_up(clause) else "once")
    keep = button(ui, ui.t("オンにする", "Switch it on"), partial(ui.do, on, ui.close), look="primary")
    title = ui.say(options.names.get(clause.stat, STATS[clause.stat]))
    return Dialog(title, [prose(clause.words), form.fields(*asked, "amount")], keep, stays=True)


def _is_never_used_up(clause: Clause) -> bool:
    return clause.stat in OF_SHEETS and not clause.lingers


def condition_fields(ui: UI[Any], path: Path, kinds: Iterable[ConditionKind]) -> Node:
    """`path` leads to the record that has a `when`."""
    form: Editor[Condition] = Editor(ui, (*path, "when"))
    return [
        form.pick("kind", _CONDITION, {"none": KINDS["none"], **{kind: KINDS[kind] for kind in kinds}}),
        form.fields("value", "compare", "name"),
    ]


def _clause_fields(options: ClauseOptions, ui: UI[Any], form: Editor[Clause]) -> Node:
    clause = form.value
    unrolled = ui.t(
        "この数値のダイスは、効果が誰かに付くときに振ります。持続時間を選ぶか、数を入れてください。",
        "Dice for this number are rolled when the effect lands on someone. Choose a duration, or give a number.",
    )
    is_unrolled = clause.stat in (*OF_CHECKS, *OF_SHEETS) and has_dice(clause.formula) and not clause.lingers
    return [
        prose(clause.words),
        form.pick("stat", _NUMBER, {stat: options.names.get(stat, STATS[stat]) for stat in options.stats}),
        form.fields("name", "amount", "floor"),
        is_unrolled and callout(unrolled, "warn"),
        form.fields("switch", "whose", "lasts", "rolls"),
        clause.stat in OF_ROLLS and form.pick_many("skills", _SKILLS, options.skills),
        form.fields("excepting"),
        condition_fields(ui, form.path, options.conditions),
        form.fields("option"),
    ]


def clause_editor(ui: UI[Any], path: Path, options: ClauseOptions, blank: Clause = BLANK_CLAUSE) -> Node:
    """The clauses of the entry at `path`. A new one starts as `blank`."""
    level = getattr(read(ui.state, path), "level", 1)
    note = ui.t("数値はまだありません。", "It has no numbers yet.")
    marked = any(clause.is_offer for clause in read(ui.state, path).clauses)
    switches = ui.t(
        "☐ は、判定の横のスイッチを入れたときだけ効きます。", "☐ counts only when its switch is on."
    )
    return list_editor(
        ui,
        (*path, "clauses"),
        ui.t("数値", "Numbers"),
        blank,
        name=lambda clause: clause_facts(ui, [clause], level, options)[0],
        detail=lambda clause: clause.words,
        body=partial(_clause_fields, options),
        note=note,
        more=marked and hint(switches),
    )
