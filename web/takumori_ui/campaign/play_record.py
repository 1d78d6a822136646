"""One scenario's record as the viewer may read it, and the recap, which anyone may hear."""

from collections.abc import Iterator
from typing import Any

from takumori.campaign.ending import ForgetScenario
from takumori.campaign.sheet_changes import change_text
from takumori.engine.history import KeptHandout, PlayedRole, PlayRecord
from takumori.scenario.book_rules import Paper
from takumori.scenario.excerpts import headed
from takumori.table.recall import Recalled, RecallQuery
from takumori_ui.book.paper import paper_view
from takumori_ui.campaign.common import awaited, changes_view, day, fate_badge, scenario_title
from takumori_ui.campaign.entrance import is_over, next_link
from takumori_ui.context import UI, href
from takumori_ui.markup import Node, b, div, span
from takumori_ui.page import Dialog, Page
from takumori_ui.sending import copy
from takumori_ui.widgets.basics import button, card, empty, folded, hint, icon_button, prose


def page(ui: UI[Any], number: int) -> Page:
    past, back = ui.state.campaign.past, href("campaign")
    title = scenario_title(ui, number, past[number - 1].name)
    told = ui.seat.recall(RecallQuery("episode", number))
    if told is None or (record := told.episode.tale) is None:
        return Page(title, awaited(ui), back=back)
    roles = sorted(record.roles, key=lambda role: role.who != ui.viewer)
    shared = [_handout(ui, handout) for handout in record.leaves if handout.readers is None]
    story = prose("\n".join(ui.say(line.text) for line in record.story).strip())
    # Whoever was left out of the ending, or is hidden now, still read what they read.
    others = [each for each in record.leaves if each.readers and not {r.who for r in roles} & {*each.readers}]
    body = div(".columns.campaign", data_testid="episode")[
        div(".stack")[
            card("", hint(day(ui, told.episode.time)), prose(record.words)),
            bool(roles)
            and card(ui.t("参加したPC", "Who played"), [_role(ui, role, record) for role in roles]),
        ],
        div(".stack")[
            story and card(ui.t("記録", "Record"), story),
            shared and card(ui.t("全員が得た情報", "What everyone learned"), shared),
            bool(others) and card("", _private(ui, others)),
        ],
    ]
    copying = button(
        ui,
        ui.t("コピー", "Copy"),
        lambda: copy(ui, as_text(ui, told)),
        icon="copy",
        name=ui.t("あらすじをコピー", "Copy the recap"),
    )
    forget = ui.gm and icon_button(
        ui, "trash-2", ui.t("この記録を削除", "Delete this record"), ui.opens(_forgetting, number)
    )
    onward = number == len(past) and is_over(ui) and next_link(ui)
    return Page(title, body, [copying, onward], back=back, tools=forget)


def _handout(ui: UI[Any], handout: KeptHandout) -> Node:
    secret = handout.secret.text if handout.secret.ja else ""
    return paper_view(ui, Paper(handout.section.text, handout.title.text, handout.text.text, secret))


def _private(ui: UI[Any], handouts: list[KeptHandout]) -> Node:
    """Folded for the GM, whose screen others may see."""
    title = ui.t("得た秘密・個別の資料（{n}）", "Secrets and private papers ({n})", n=len(handouts))
    return bool(handouts) and folded(title, [_handout(ui, handout) for handout in handouts], open=not ui.gm)


def _role(ui: UI[Any], role: PlayedRole, record: PlayRecord) -> Node:
    name = span(".who")[
        b[ui.say(role.name.text)], " ", span(".hint")[role.player], " ", fate_badge(ui, role.fate)
    ]
    own = [handout for handout in record.leaves if role.who in (handout.readers or ())]
    return div(".role")[name, changes_view(ui, role.changes), _private(ui, own)]


def _forgetting(ui: UI[Any], number: int) -> Dialog:
    text = ui.t(
        "この卓の記録と、PCの経歴から消えます。シートとログは変わりません。",
        "It leaves this table’s record and the PCs’ histories. The sheets and the log stay as they are.",
    )
    with ui.afterwards(lambda: ui.go("campaign")):
        delete = button(ui, ui.t("削除", "Delete"), ForgetScenario(number), look="danger")
    return Dialog(ui.t("この記録を削除", "Delete this record"), prose(text), delete)


def _lines(ui: UI[Any], told: Recalled) -> Iterator[str]:
    record, time = told.episode.tale or PlayRecord(), told.episode.time
    yield scenario_title(ui, told.number, told.episode.name)
    yield day(ui, time) if time else ui.t("（途中まで）", "(so far)")
    yield from ("", record.words, "", *(ui.say(line.text) for line in record.story))
    for handout in record.leaves:
        if handout.readers is None:
            title, text, secret = (
                ui.say(each.text) for each in (handout.title, handout.text, handout.secret)
            )
            yield from ("", f"◆ {headed(title, text)}", *filter(None, [secret]))
    yield ""
    for role in record.roles:
        name = role.name.text
        news = (*([role.fate.text] if role.fate else []), *map(change_text, role.changes))
        who = ui.t("{name}（{player}）", "{name} ({player})", name=name, player=role.player)
        who = who if role.player else ui.say(name)
        yield ui.t("{who}：{news}", "{who}: {news}", who=who, news=news) if news else who


def as_text(ui: UI[Any], told: Recalled) -> str:
    """Only what all players know, whoever holds the phone. Empty parts leave no gaps."""
    parts = "\n".join(_lines(ui, told)).split("\n\n")
    return "\n\n".join(part.strip("\n") for part in parts if part.strip())


def recap_page(ui: UI[Any]) -> Page:
    title, back = ui.t("前回までのあらすじ", "The story so far"), href("campaign")
    if (told := ui.seat.recall(RecallQuery("recap"))) is None:
        return Page(title, awaited(ui), back=back)
    record = told.episode.tale or PlayRecord()
    if not (told.episode.time or record.story or record.leaves or any(role.changes for role in record.roles)):
        nothing = ui.t("まだ振り返ることはありません。", "There is nothing to look back on yet.")
        return Page(title, empty("megaphone", nothing), back=back)
    text = as_text(ui, told)
    note = ui.t(
        "全員が知っていることだけです。そのまま読み上げられます。",
        "It holds only what everyone knows, so it can be read aloud.",
    )
    body = div(".stack.narrow.campaign.aloud", data_testid="recap")[hint(note), card("", prose(text))]
    dock = [
        button(ui, ui.t("コピー", "Copy"), lambda: copy(ui, text), icon="copy"),
        button(ui, ui.t("セッションへ", "To the session"), lambda: ui.go("session"), look="primary"),
    ]
    return Page(title, body, dock, back=back)
