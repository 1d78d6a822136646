"""Between scenes: trigger scenes that are due, the right to a scene, and the quests to choose from."""

from functools import partial

from takumori.base.fields import line
from takumori.base.records import record
from takumori.base.text import Text
from takumori.games.cthulhufica.session.board import (
    handout_of,
    is_solved,
    knows,
    name_of,
    offered,
    open_quests,
    solvers,
    yet_to_lead,
)
from takumori.games.cthulhufica.session.drama import LOCATE, check_for, unsearchable
from takumori.games.cthulhufica.session.features import people
from takumori.games.cthulhufica.session.flow import LeadScene, NextCycle, Pass, PlayOpening, StartClimax
from takumori.games.cthulhufica.session.scenario import LOCATE_TARGET, Key, Quest, kind_of
from takumori.games.cthulhufica.session.triggers import DropTrigger, PlayTrigger
from takumori.games.cthulhufica.sheet.character import Burster
from takumori.games.cthulhufica.state import State
from takumori_ui.context import UI
from takumori_ui.games.cthulhufica.session.common import (
    chance_of,
    check_name,
    heading,
    known_to,
    pc_name,
    title_of,
)
from takumori_ui.games.cthulhufica.session.dialogs import fact_dialog
from takumori_ui.games.cthulhufica.session.gm_tools import new_quest_button
from takumori_ui.markup import Node, div, h2, section
from takumori_ui.page import Dialog
from takumori_ui.widgets.basics import button, callout, card, dotted, empty, hint, icon_button, next_button
from takumori_ui.widgets.forms import draft


@record
class _Label:
    label: str = line(Text("GMが定めた主要な行動", "A main action that the GM defines"))


def view(ui: UI[State]) -> tuple[Node, Node]:
    state, progress = ui.state, ui.state.session.progress
    lead = offered(state)
    if progress.due:
        return [due_card(ui), _quests(ui, None)], _trigger_button(ui, progress.due[0], primary=True)
    if lead is None:
        return _cycle_over(ui)
    if not progress.cycle:
        text = ui.t("{who}のオープニング", "{who}’s opening", who=lead.title)
        return _openings(ui), next_button(ui, text, PlayOpening(lead.id), icon="play")
    if not ui.plays(lead.id):
        return _quests(ui, None), None
    forced = lead.id in progress.passed and callout(
        ui.t(
            "全員がパスしたので、{who}がシーンを行います。",
            "Everyone passed, so {who} must lead.",
            who=lead.title,
        )
    )
    dock = [
        not ui.refusal(Pass(lead.id))
        and button(ui, ui.t("パス", "Pass"), Pass(lead.id), icon="skip-forward"),
        button(
            ui,
            ui.t("ほかのシーン…", "Another scene…"),
            ui.opens(_other_dialog, lead.id),
            icon="ellipsis",
            refusal=ui.cut_off,
        ),
    ]
    return [forced, _quests(ui, lead)], dock


def _trigger_name(ui: UI[State], trigger: Key) -> str:
    name = name_of(ui.state, trigger)
    flashback = kind_of(trigger) == "reverse"
    return (
        ui.t("ハンドアウトシーン：{name}", "Handout scene: {name}", name=name) if flashback else ui.say(name)
    )


def _trigger_button(ui: UI[State], trigger: Key, *, primary: bool = False) -> Node:
    folds = ui.state.session.progress.scene is not None
    return button(
        ui,
        _trigger_name(ui, trigger),
        PlayTrigger(trigger),
        look="primary" if primary else "row",
        icon="clapperboard",
        detail=ui.t("このシーンに組み込む", "Fold it into this scene")
        if folds
        else ui.t("シーンを始める", "Start the scene"),
        testid="next" if primary else "",
    )


def due_card(ui: UI[State]) -> Node:
    rows = [
        div(".joined")[
            _trigger_button(ui, trigger),
            icon_button(
                ui,
                "x",
                ui.t("「{name}」を見送る", "Decline “{name}”", name=name_of(ui.state, trigger)),
                DropTrigger(trigger),
            ),
        ]
        for trigger in ui.state.session.progress.due
    ]
    return rows and card(
        ui.t("発生待ちのトリガーシーン", "Trigger scenes that are due"), div(".list")[rows], tone="warn"
    )


def _cycle_over(ui: UI[State]) -> tuple[Node, Node]:
    cycle = ui.state.session.progress.cycle
    if cycle < ui.state.session.scenario.cycles:
        text = ui.t("第{n}サイクルへ", "On to cycle {n}", n=cycle + 1)
        rise = ui.t("全員の崩壊率 +2D10", "Everyone’s collapse +2D10")
        step = next_button(ui, text, NextCycle(), icon="dices", detail=rise)
        return _quests(ui, None) if cycle else hint(
            ui.t("次のサイクルから、クエストを調べられます。", "The quests appear with the next cycle.")
        ), step
    limit = callout(
        ui.t("サイクルリミットに達しています。", "The cycle limit is reached."), "warn", icon="hourglass"
    )
    climax = next_button(ui, ui.t("クライマックスへ", "On to the climax"), StartClimax(), icon="flame")
    return [limit, _quests(ui, None)], climax


def _openings(ui: UI[State]) -> Node:
    def row(pc: Burster) -> Node:
        handout = handout_of(ui.state, pc.id)
        return button(
            ui,
            pc_name(ui, pc),
            PlayOpening(pc.id),
            look="row",
            icon="sunrise",
            detail=handout.title if handout else "",
        )

    rows = [made for pc in yet_to_lead(ui.state) if (made := row(pc))]
    waiting = hint(ui.t("ほかのPCのオープニングを待っています。", "Waiting for the other PCs’ openings."))
    return card(ui.t("これからのオープニング", "Openings to come"), div(".list")[rows] if rows else waiting)


def _quests(ui: UI[State], lead: Burster | None) -> Node:
    """With a `lead`, a tap starts an unsolved quest's scene. Otherwise it opens the quest to be read."""
    state, session = ui.state, ui.state.session
    if not (quests := open_quests(state)):
        nothing = ui.t("公開されているクエストはありません。", "No quest is open.")
        return bool(session.progress.cycle) and empty("search", nothing, new_quest_button(ui, "plain"))
    led = solvers(state)
    inputs = (lead, quests, session.progress.facts, led, state.settings)
    return ui.memo("story quests", inputs, partial(_quest_cards, ui, quests, lead, led))


def _quest_cards(ui: UI[State], quests: list[Quest], lead: Burster | None, led: dict[Key, str]) -> Node:
    state = ui.state

    def fresh_row(quest: Quest) -> Node:
        chance = chance_of(ui, lead, *check_for(state, quest.key)) if lead and not quest.method else None
        # Beside a chance there is one line, and the browser would lay out all that it then cuts off.
        opening = quest.text[: 120 if chance is None else 48]
        return button(
            ui,
            quest.title,
            # Handing over a function spares the screen one refusal for each of thirty quests.
            partial(LeadScene, lead.id, quest.key) if lead else ui.opens(fact_dialog, quest.key),
            look="row",
            icon="search",
            detail=dotted(quest.method or check_name(ui, quest), opening),
            chance=chance,
        )

    def solved_row(quest: Quest) -> Node:
        by = quest.key in led and ui.t("{who}が調べた", "Solved by {who}", who=title_of(ui, led[quest.key]))
        detail = known_to(ui, quest.key) or by or ""
        return button(
            ui, quest.title, ui.opens(fact_dialog, quest.key), look="row", icon="check", detail=detail
        )

    done = {q.key for q in quests if is_solved(state, q.key) or (q.key in led and not ui.gm)}
    fresh = [fresh_row(quest) for quest in quests if quest.key not in done]
    solved = [solved_row(quest) for quest in quests if quest.key in done]
    title = ui.t("クエスト", "Quests")
    if lead and fresh:
        title = ui.t("{who}はどれを調べる？", "Which quest will {who} take?", who=lead.title)
    elif lead:
        title = ui.t(
            "調べるクエストは残っていません。「ほかのシーン」から選びます。",
            "No quest is left: pick another scene.",
        )
    return section(".stack.quest-board.leading" if lead else ".stack.quest-board")[
        h2[title],
        div(".list.abreast.quests")[fresh] if fresh else new_quest_button(ui, "row"),
        solved
        and [
            heading(ui.t("秘密が判明したもの", "Secrets that have been found")),
            div(".list.abreast.quests")[solved],
        ],
    ]


def _other_dialog(ui: UI[State], who: str) -> Dialog:
    state, lead, form = ui.state, ui.state.get(who), draft(ui, "story/action", _Label())
    chance, others = chance_of(ui, lead, LOCATE, LOCATE_TARGET), people(state, who)
    battles = [
        button(ui, name_of(state, each), LeadScene(who, each, "battle"), look="row", icon="swords")
        for each in others
        if knows(state, who, each)
    ]
    searches = [
        button(
            ui,
            name_of(state, each),
            LeadScene(who, each),
            look="row",
            icon="map-pin",
            chance=chance,
            refusal=unsearchable(state, who, each),
        )
        for each in others
        if not knows(state, who, each)
    ]
    body = [
        button(
            ui,
            ui.t("クエストなしのドラマシーン", "A drama scene with no quest"),
            LeadScene(who),
            look="row",
            icon="shopping-bag",
            detail=ui.t("購入、譲渡、会話など", "To buy, hand over or talk"),
        ),
        heading(ui.t("バトルシーン", "Battle scene")),
        div(".list")[battles]
        if battles
        else hint(ui.t("相手の居所が必要です。", "It needs the target’s whereabouts.")),
        searches
        and [heading(ui.t("居所を探す（知覚 9）", "Locate someone (Perception 9)")), div(".list")[searches]],
        form.field("label"),
        form.submit(
            ui.t("その行動を行う", "Take that action"),
            LeadScene(who, "", "action", form.value.label),
            look="plain",
        ),
    ]
    return Dialog(ui.t("{who}のシーン", "{who}’s scene", who=lead.title), body)
