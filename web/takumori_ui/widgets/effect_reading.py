"""Numbers from an effect's words: for one entry, or for a pasted list. They are shown before they are kept."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

from takumori.base.errors import Error
from takumori.base.records import replace
from takumori.effects.clauses import Clause
from takumori.engine.edits import Path, PutEntries, read
from takumori.engine.edits import T as EditTexts
from takumori_ui.context import UI
from takumori_ui.markup import Node, b, div, p
from takumori_ui.page import Dialog
from takumori_ui.widgets.basics import badge, button, callout, dotted, folded, hint, prose
from takumori_ui.widgets.clauses import BLANK_CLAUSE, ClauseOptions, clause_editor, clause_facts
from takumori_ui.widgets.forms import Editor
from takumori_ui.widgets.pasting import confirm_button, fault_line, text_field

if TYPE_CHECKING:
    from takumori.scenario_text.listing import Listing, ListReader

_FEW = 3


class EffectReading(NamedTuple):
    reader: Callable[[], "ListReader[Any]"]
    """Imports it, so that it loads only when used."""
    heading: Callable[[UI[Any], Any], str]
    """All but an entry's clauses, in a line: its level, timing, cost and limit."""
    options: ClauseOptions


def table_note(ui: UI[Any], text: str, name: str = "") -> Node:
    """The words of an effect that no clause stands for."""
    if not text:
        return None
    words = ui.t("卓で確認：{text}", "For the table to check: {text}", text=text)
    return callout(f"{name} — {words}" if name else words)


def _reading(ui: UI[Any], entry: Any, wording: EffectReading) -> Node:
    """What applies by itself, apart from what is offered."""
    level = getattr(entry, "level", 1)
    sure, offered = (
        dotted(
            *clause_facts(ui, (c for c in entry.clauses if c.is_offer == is_offer), level, wording.options)
        )
        for is_offer in (False, True)
    )
    return [
        hint(wording.heading(ui, entry)),
        sure and callout(ui.t("自動：{facts}", "By itself: {facts}", facts=sure), "accent", icon="check"),
        offered
        and callout(ui.t("スイッチ：{facts}", "Switches: {facts}", facts=offered), icon="toggle-left"),
        table_note(ui, entry.left_to_table),
    ]


def effect_field(
    ui: UI[Any], form: Editor[Any], wording: EffectReading, blank: Clause = BLANK_CLAUSE
) -> Node:
    """An entry's text, the way to its clauses, and what is left for the table."""
    entry = form.value
    entered = ui.t("効果はすべて数値に反映済み", "The numbers say it all")
    mark = partial(form.put, "covered", (entry.wording,))
    return [
        form.fields("text"),
        numbers_field(ui, form, wording, blank),
        entry.left_to_table and [table_note(ui, entry.left_to_table), button(ui, entered, mark, look="chip")],
    ]


def numbers_field(
    ui: UI[Any], form: Editor[Any], wording: EffectReading, blank: Clause = BLANK_CLAUSE
) -> Node:
    """Only the clauses, for an entry whose text is mostly description."""
    is_new = not form.value.is_reviewed and wording.reader().differs(form.value)
    return [
        button(
            ui,
            ui.t("文章から数値を取り出す", "Extract numbers from the text"),
            ui.opens(_entry_dialog, form.path, wording),
            icon="sparkles",
            look="primary" if is_new else "plain",
            testid="read-effect",
        ),
        clause_editor(ui, form.path, wording.options, blank),
    ]


def _entry_dialog(ui: UI[Any], path: Path, wording: EffectReading) -> Dialog:
    entry = read(ui.state, path)
    proposed = wording.reader().reread(entry)
    title = ui.t("効果から取り出した数値", "Numbers extracted from the text")
    body = [prose(entry.wording), _reading(ui, proposed, wording)]
    if not wording.reader().differs(entry):
        same = ui.t(
            "新しく取り出せる数値はありません。「ダイス+[LV+1]個」「シーン中、攻撃力+5」のような書き方を読みます。",
            "There are no new numbers in it. Words such as “+2 dice” and “for the scene, damage +5” are read.",
        )
        return Dialog(title, [body, hint(same)], button(ui, ui.t("戻る", "Back"), ui.close, look="primary"))
    level = getattr(entry, "level", 1)
    now = dotted(*clause_facts(ui, entry.clauses, level, wording.options))
    declined = PutEntries(path[:-1], (replace(entry, reviewed=proposed.reviewed),))
    return Dialog(
        title,
        [body, now and hint(ui.t("いまの数値：{facts}", "It now has: {facts}", facts=now))],
        [
            now and button(ui, ui.t("いまのまま", "As it is"), declined, testid="keep-numbers"),
            confirm_button(
                ui, ui.t("この数値にする", "Keep these numbers"), PutEntries(path[:-1], (proposed,))
            ),
        ],
    )


def review_card(ui: UI[Any], lists: Iterable[tuple[Path, EffectReading]]) -> Node:
    """The entries whose text now reads otherwise than their numbers, until each is answered."""
    rows = [
        button(
            ui,
            entry.name or EditTexts.unnamed,
            ui.opens(_entry_dialog, (*path, entry.id), wording),
            look="row",
            icon="sparkles",
            testid="review-effect",
        )
        for path, wording in lists
        for entry in read(ui.state, path)
        if not entry.is_reviewed and ui.allows(PutEntries(path, (entry,))) and wording.reader().differs(entry)
    ]
    title = ui.t("文章と数値が違う効果（{n}件）", "Effects whose text reads differently ({n})", n=len(rows))
    note = ui.t("選ぶまで、数値は変わりません。", "Their numbers stay as they are until you choose.")
    return rows and folded(title, hint(note), div(".list")[rows], open=len(rows) <= _FEW)


def paste_button(ui: UI[Any], path: Path, wording: EffectReading) -> Node:
    opens = ui.afresh(ui.opens(_paste_dialog, path, wording), "listing/shown")
    return button(ui, ui.t("一覧を貼り付け", "Paste a list"), opens, icon="copy", testid="paste-list")


def _paste_dialog(ui: UI[Any], path: Path, wording: EffectReading) -> Dialog:
    title = ui.t("一覧を貼り付け", "Paste a list")
    text, shown = ui.var("listing/text"), ui.var("listing/shown", False)
    fault = None
    if shown.value:
        try:
            listing = wording.reader().listed(text.value, read(ui.state, path))
        except Error as error:
            fault = fault_line(ui, error.text)
        else:
            with ui.afterwards(partial(ui.forget, "listing/")):
                words = ui.t("{n}件を取り込む", "Import all {n}", n=len(listing.records))
                keep = confirm_button(ui, words, PutEntries(path, tuple(listing.records)))
            back = button(ui, ui.t("文章を直す", "Edit the text"), shown.set(False), icon="pencil")
            return Dialog(title, _preview(ui, listing, wording), [back, keep])
    example = ui.t(
        "《名前》 LV2\nタイミング：マイナー　コスト：3\n効果：シーン中、攻撃力+[LV+5]。",
        "Name LV2\nTiming: Minor  Cost: 3\nEffect: For the scene, damage +[LV+5].",
    )
    note = ui.t(
        "ルールブックやキャラクターシート、表計算の一覧を、そのまま貼り付けます。同じ名前のものは置き換えます。",
        "Paste from a rulebook, a sheet or a spreadsheet. An entry replaces one of the same name.",
    )

    def typed(value: str) -> None:
        text.put(value)
        shown.put(False)

    field = text_field(
        ui, ui.t("一覧の文章", "The list"), text.value, typed, rows=10, pages=False, placeholder=example
    )
    go = button(
        ui,
        ui.t("数値を取り出す", "Extract the numbers"),
        shown.set(True),
        look="primary",
        testid="import-preview",
    )
    return Dialog(title, [fault, field, hint(note)], go)


def _preview(ui: UI[Any], listing: "Listing", wording: EffectReading) -> Node:
    records, stray, doubts = listing
    rows = [
        div(data_testid="proposed")[
            p[
                b[ui.say(each.name or EditTexts.unnamed)],
                " ",
                each.id and badge(ui.t("置き換え", "Replaces")),
            ],
            place in doubts and callout(ui.say(doubts[place]), "warn", icon="triangle-alert"),
            _reading(ui, each, wording),
        ]
        for place, each in enumerate(records)
    ]
    skipped = ui.t("読み飛ばした行：{lines}", "Lines passed over: {lines}", lines=tuple(stray))
    return [stray and callout(skipped), div(".stack")[rows]]
