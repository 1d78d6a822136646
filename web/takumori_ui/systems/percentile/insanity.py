"""An insanity's length and symptom, on the sheet and under the roll that caused it."""

from takumori.base.text import Text
from takumori.systems.percentile import sanity
from takumori.systems.percentile.character import Insanity, Investigator
from takumori.systems.percentile.insanity import INSANITIES, RollLength, RollSymptom, T, insanities
from takumori.systems.percentile.state import S
from takumori.table.log import LogEntry
from takumori_ui.context import UI
from takumori_ui.markup import Node, b, div, p
from takumori_ui.page import Dialog
from takumori_ui.systems.percentile.parts import parts_of
from takumori_ui.widgets.basics import badge, button, done_button, dotted, hint
from takumori_ui.widgets.forms import editor

_UNITS = {
    "rounds": (Text("残り{n}R", "{n} rd left"), Text("残りラウンド", "Rounds left")),
    "hours": (Text("残り{n}時間", "{n} h left"), Text("残り時間数", "Hours left")),
    "months": (Text("{n}か月", "{n} mo"), Text("残り月数", "Months left")),
}
"""In a badge, and as a field's label."""
_ONSETS: dict[str | None, Insanity] = {
    sanity.T.temporary.id: "temporary",
    sanity.T.indefinite.id: "indefinite",
    T.bout_began.id: "bout",
    T.bout_spared.id: "bout",
}
_UNDECIDED = Text("期間と症状を決める", "Set its length and symptom")


def _length(ui: UI[S], character: Investigator, kind: Insanity) -> str:
    bout, (left, _) = insanities(character)[kind], _UNITS[character.courses[kind].unit]
    return bout.length or (ui.say(left(n=bout.left)) if bout.left else "")


def insanity_badges(ui: UI[S], character: Investigator) -> Node:
    return [
        badge(f"{ui.say(INSANITIES[kind])} {_length(ui, character, kind)}".strip(), "mad", icon="brain")
        for kind in insanities(character)
    ]


def _row(ui: UI[S], character: Investigator, kind: Insanity, title: str) -> Node:
    facts = dotted(_length(ui, character, kind), insanities(character)[kind].symptom)
    if not ui.gm:
        return facts and p[b[title], " ", facts]
    opens = ui.opens(_dialog, character.id, kind)
    row = button(ui, facts or _UNDECIDED, opens, look="row", icon="brain", detail=title)
    more = parts_of(ui).insanity_buttons(ui, character, kind)
    return div(".list")[row, more] if more else row


def insanity_rows(ui: UI[S], character: Investigator) -> Node:
    rows = [_row(ui, character, kind, ui.say(INSANITIES[kind])) for kind in insanities(character)]
    return any(rows) and div(".list")[rows]


def _onsets(ui: UI[S], entry: LogEntry) -> list[tuple[Investigator, Insanity]]:
    """A bout comes first, so the insanity that it opens waits on the sheet."""
    onsets = dict.fromkeys((e.who[0], _ONSETS[e.text.id]) for e in entry.events if e.text.id in _ONSETS)
    pressing = (
        (ui.state.find(who), kind) for who, kind in onsets if kind == "bout" or (who, "bout") not in onsets
    )
    return [(pc, kind) for pc, kind in pressing if ui.gm and pc and kind in insanities(pc)]


def onset_rows(ui: UI[S], entry: LogEntry) -> Node:
    return [
        _row(ui, pc, kind, ui.t("{who}：{what}", "{who}: {what}", who=pc.title, what=INSANITIES[kind]))
        for pc, kind in _onsets(ui, entry)
    ]


def onset_button(ui: UI[S], entry: LogEntry, who: str) -> Node:
    """For a row of a party's result. Its dialog closes onto the other insanities, since the tray moves on."""
    onsets = _onsets(ui, entry)
    if (kind := next((kind for pc, kind in onsets if pc.id == who), None)) is None:
        return None
    others = ui.opens(
        lambda ui: Dialog(ui.say(_UNDECIDED), onset_rows(ui, entry), done_button(ui), stays=True)
    )
    own = ui.opens(_dialog, who, kind)

    def show() -> None:
        if len(onsets) > 1:
            others()
        own()

    text = ui.t("期間と症状", "Length, symptom")
    name = ui.t("{who}：{what}", "{who}: {what}", who=ui.state.get(who).title, what=text)
    return button(ui, text, show, name=name, testid="onset")


def _dialog(ui: UI[S], who: str, kind: Insanity) -> Dialog:
    form = editor(ui, "characters", who, kind)
    character = ui.state.get(who)
    course = character.courses[kind]
    tables = [
        button(ui, table.name or "—", RollSymptom(who, kind, table.id), look="chip", icon="dices")
        for table in ui.state.kit.tables
    ]
    no_table = ui.t(
        "ダイス画面でランダム表を登録すると、症状をここで振れます。",
        "Enter a random table on the dice screen to roll the symptom here.",
    )
    roll = course.dice and button(
        ui, ui.t("期間を振る", "Roll the length"), RollLength(who, kind), icon="dices", detail=course.dice
    )
    body = [
        parts_of(ui).insanity_buttons(ui, character, kind, whole=True) or roll,
        not form.value.length and form.field("left", text=_UNITS[course.unit][1]),
        form.fields("length", "symptom"),
        div(".chips")[tables] if tables else hint(no_table),
    ]
    title = ui.t("{who}：{what}", "{who}: {what}", who=character.title, what=INSANITIES[kind])
    return Dialog(title, body, done_button(ui), stays=True)
