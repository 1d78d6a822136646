"""Numbers from an effect's words: for one entry, or for a pasted list. They are shown before they are kept."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

from takumori.base.errors import Error
from takumori.engine.edits import Path, PutEntries, read
from takumori.engine.edits import T as EditTexts
from takumori_ui.context import UI
from takumori_ui.markup import Node, b, div, p
from takumori_ui.page import Dialog
from takumori_ui.widgets.basics import badge, button, callout, hint, prose
from takumori_ui.widgets.forms import Editor
from takumori_ui.widgets.pasting import confirm_button, fault_line, text_field

if TYPE_CHECKING:
    from takumori.scenario_text.listing import ListReader


class EffectReading(NamedTuple):
    reader: Callable[[], "ListReader[Any]"]
    """Imports it, so that it loads only when used."""
    facts: Callable[[UI[Any], Any], str]
    """An entry's timing and numbers, in a line."""


def unapplied_note(ui: UI[Any], text: str, name: str = "") -> Node:
    if not text:
        return None
    words = ui.t("自動では適用されません：{text}", "Not applied for you: {text}", text=text)
    return callout(f"{name} — {words}" if name else words, "warn")


def proposal_dialog(ui: UI[Any], path: Path, proposed: Any, facts: str, text: str, left: str) -> Dialog:
    """`proposed` is to replace the entry at `path`."""
    title = ui.t("効果から読み取った数値", "Numbers read from the text")
    body = [prose(text), facts and callout(facts, "accent", icon="check"), unapplied_note(ui, left)]
    if proposed == read(ui.state, path):
        same = ui.t(
            "新しく読み取れる数値はありません。「ダイス+[LV+1]個」「シーン中、攻撃力+5」のような書き方を読みます。",
            "There are no new numbers in it. Words such as “+2 dice” and “for the scene, damage +5” are read.",
        )
        return Dialog(title, [body, hint(same)], button(ui, ui.t("戻る", "Back"), ui.close, look="primary"))
    keep = ui.t("この数値にする", "Keep these numbers")
    return Dialog(title, body, confirm_button(ui, keep, PutEntries(path[:-1], (proposed,))))


def propose_button(ui: UI[Any], dialog: Callable[..., Dialog], *arguments: Any) -> Node:
    text = ui.t("文章から数値を読み取る", "Read numbers from the text")
    return button(ui, text, ui.opens(dialog, *arguments), icon="sparkles", testid="read-effect")


def effect_field(ui: UI[Any], form: Editor[Any], wording: EffectReading) -> Node:
    """An entry's text, the way to its numbers, and what is left for the table."""
    entry = form.value
    entered = ui.t("効果はすべて数値に反映済み", "The numbers say it all")
    mark = partial(form.put, "covered", (entry.text,))
    return [
        form.fields("text"),
        propose_button(ui, _entry_dialog, form.path, wording),
        entry.unapplied and [unapplied_note(ui, entry.unapplied), button(ui, entered, mark, look="chip")],
    ]


def _entry_dialog(ui: UI[Any], path: Path, wording: EffectReading) -> Dialog:
    entry = wording.reader().proposed(read(ui.state, path))
    return proposal_dialog(ui, path, entry, wording.facts(ui, entry), entry.text, entry.unapplied)


def paste_button(ui: UI[Any], path: Path, wording: EffectReading) -> Node:
    opens = ui.afresh(ui.opens(_paste_dialog, path, wording), "listing/shown")
    return button(ui, ui.t("一覧を貼り付ける", "Paste a list"), opens, icon="copy", testid="paste-list")


def _paste_dialog(ui: UI[Any], path: Path, wording: EffectReading) -> Dialog:
    title = ui.t("一覧を貼り付ける", "Paste a list")
    text, shown = ui.var("listing/text"), ui.var("listing/shown", False)
    fault = None
    if shown.value:
        try:
            records, stray = wording.reader().listed(text.value, read(ui.state, path))
        except Error as error:
            fault = fault_line(ui, error.text)
        else:
            with ui.afterwards(partial(ui.forget, "listing/")):
                words = ui.t("{n}件を取り込む", "Keep all {n}", n=len(records))
                keep = confirm_button(ui, words, PutEntries(path, tuple(records)))
            back = button(ui, ui.t("文章を直す", "Edit the text"), shown.set(False), icon="pencil")
            return Dialog(title, _preview(ui, records, stray, wording), [back, keep])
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
    go = button(ui, ui.t("読み取る", "Read it"), shown.set(True), look="primary", testid="import-preview")
    return Dialog(title, [fault, field, hint(note)], go)


def _preview(ui: UI[Any], records: list[Any], stray: list[str], wording: EffectReading) -> Node:
    rows = [
        div(data_testid="proposed")[
            p[
                b[ui.say(each.name or EditTexts.unnamed)],
                " ",
                each.id and badge(ui.t("置き換え", "Replaces")),
            ],
            hint(wording.facts(ui, each)),
            unapplied_note(ui, each.unapplied),
        ]
        for each in records
    ]
    skipped = ui.t("読み飛ばした行：{lines}", "Lines passed over: {lines}", lines=tuple(stray))
    return [stray and callout(skipped), div(".stack")[rows]]
