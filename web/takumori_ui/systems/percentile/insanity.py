"""An insanity's length and symptom, on the sheet and under the roll that caused it."""

from takumori.base.text import Text
from takumori.systems.investigation.sheets import Bout
from takumori.systems.percentile import sanity
from takumori.systems.percentile.character import Investigator
from takumori.systems.percentile.insanity import LENGTHS, Insanity, RollLength, RollSymptom, bouts
from takumori.systems.percentile.state import S
from takumori.table.log import LogEntry
from takumori_ui.context import UI
from takumori_ui.markup import Node, b, div, p
from takumori_ui.page import Dialog
from takumori_ui.widgets.basics import badge, button, done_button, dotted, hint
from takumori_ui.widgets.forms import editor

_NAMES: dict[Insanity, Text] = {
    "temporary": Text("一時的狂気", "Temporary insanity"),
    "indefinite": Text("不定の狂気", "Indefinite insanity"),
}
_LEFT: dict[Insanity, Text] = {
    "temporary": Text("残り{n}R", "{n} rd left"),
    "indefinite": Text("{n}か月", "{n} mo"),
}
_ONSETS: dict[str | None, Insanity] = {
    sanity.T.temporary.id: "temporary",
    sanity.T.indefinite.id: "indefinite",
}
_UNDECIDED = Text("期間と症状を決める", "Set its length and symptom")


def _length(ui: UI[S], kind: Insanity, bout: Bout) -> str:
    return bout.length or (ui.say(_LEFT[kind](n=bout.left)) if bout.left else "")


def _facts(ui: UI[S], kind: Insanity, bout: Bout) -> str:
    return dotted(_length(ui, kind, bout), bout.symptom)


def insanity_badges(ui: UI[S], character: Investigator) -> Node:
    return [
        badge(f"{ui.say(_NAMES[kind])} {_length(ui, kind, bout)}".strip(), "warn", icon="brain")
        for kind, bout in bouts(character).items()
    ]


def _row(ui: UI[S], character: Investigator, kind: Insanity, title: str) -> Node:
    facts = _facts(ui, kind, bouts(character)[kind])
    if not ui.gm:
        return facts and p[b[title], " ", facts]
    opens = ui.opens(_dialog, character.id, kind)
    return button(ui, facts or _UNDECIDED, opens, look="row", icon="brain", detail=title)


def insanity_rows(ui: UI[S], character: Investigator) -> Node:
    rows = [_row(ui, character, kind, ui.say(_NAMES[kind])) for kind in bouts(character)]
    return any(rows) and div(".list")[rows]


def onset_rows(ui: UI[S], entry: LogEntry) -> Node:
    onsets = ((ui.state.find(e.who[0]), _ONSETS[e.text.id]) for e in entry.events if e.text.id in _ONSETS)
    return ui.gm and [
        _row(ui, pc, kind, ui.t("{who}：{what}", "{who}: {what}", who=pc.title, what=_NAMES[kind]))
        for pc, kind in onsets
        if pc and kind in bouts(pc)
    ]


def _dialog(ui: UI[S], who: str, kind: Insanity) -> Dialog:
    form = editor(ui, "characters", who, kind)
    unit = ui.t("残りラウンド", "Rounds left") if kind == "temporary" else ui.t("残り月数", "Months left")
    tables = [
        button(ui, table.name or "—", RollSymptom(who, kind, table.id), look="chip", icon="dices")
        for table in ui.state.kit.tables
    ]
    no_table = ui.t(
        "ダイス画面でランダム表を登録すると、症状をここで振れます。",
        "Enter a random table on the dice screen to roll the symptom here.",
    )
    body = [
        button(
            ui,
            ui.t("期間を振る", "Roll the length"),
            RollLength(who, kind),
            icon="dices",
            detail=LENGTHS[kind],
        ),
        not form.value.length and form.field("left", text=unit),
        form.fields("length", "symptom"),
        div(".chips")[tables] if tables else hint(no_table),
    ]
    title = ui.t("{who}：{what}", "{who}: {what}", who=ui.state.get(who).title, what=_NAMES[kind])
    return Dialog(title, body, done_button(ui), stays=True)
