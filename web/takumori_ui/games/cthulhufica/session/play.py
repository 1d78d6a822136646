"""The tab on which the table plays: where it stands, everyone's collapse, and the part that is under way."""

from takumori.games.cthulhufica.session import timing
from takumori.games.cthulhufica.session.board import offered, seating
from takumori.games.cthulhufica.session.model import SCENE_KINDS
from takumori.games.cthulhufica.sheet.terms import TIMINGS
from takumori.games.cthulhufica.state import State
from takumori_ui.context import UI
from takumori_ui.games.cthulhufica.session import board, ending, preplay, scene
from takumori_ui.games.cthulhufica.session.common import cycle_name, pc_tile, scene_kind
from takumori_ui.games.cthulhufica.session.dialogs import pc_dialog
from takumori_ui.games.cthulhufica.session.gm_tools import gm_dialog
from takumori_ui.markup import Node, div, h2, span
from takumori_ui.page import Page
from takumori_ui.widgets.basics import icon_button


def page(ui: UI[State]) -> Page:
    progress = ui.state.session.progress
    if progress.stage == "preplay":
        return preplay.page(ui)
    if progress.scene:
        body, dock = scene.view(ui, progress.scene)
    elif progress.stage == "quest":
        body, dock = board.view(ui)
    else:
        body, dock = ending.view(ui)
        body = [progress.stage != "over" and board.due_card(ui), body]
    return Page(ui.t("セッション", "Session"), [where(ui), party_tiles(ui), body], dock)


def where(ui: UI[State]) -> Node:
    session, progress = ui.state.session, ui.state.session.progress
    parts = {
        "climax": (ui.t("クライマックスパート", "Climax part"), ""),
        "backtrack": (ui.t("バックトラック", "Backtrack"), ui.t("エンドパート", "End part")),
        "ending": (ui.t("エンディング", "Ending"), ui.t("エンドパート", "End part")),
        "over": (ui.t("セッション終了", "The session is over"), ""),
    }
    cycle = cycle_name(ui, progress.cycle) + (f" / {session.scenario.cycles}" if progress.cycle else "")
    title, part = parts.get(progress.stage, (cycle, ui.t("クエストパート", "Quest part")))
    steps = [part] if part else []
    if now := progress.scene:
        steps.append(ui.t("シーン{n}", "Scene {n}", n=progress.scenes))
        if now.is_drama and not now.inset:
            steps.append(ui.say(TIMINGS[timing.current(ui.state, now)]))
        elif now.inset:
            steps.append(scene_kind(ui, "trigger", now.inset.key))
        elif now.kind != "climax":
            steps.append(ui.say(SCENE_KINDS[now.kind]))
    tools = ui.gm and icon_button(
        ui, "sliders-horizontal", ui.t("GM操作", "GM tools"), ui.opens(gm_dialog), look="plain"
    )
    # Each new scene, and each secret found, brings the top of the page back into view.
    moment = (
        title,
        progress.scenes,
        now and (len(now.found), now.inset and now.inset.outcome, bool(now.shortfall)),
    )
    return div(".round-bar.where", data_testid="where", data_reveal=str(moment))[
        div[h2[title], span(".hint")[" › ".join(steps)]], tools
    ]


def party_tiles(ui: UI[State]) -> Node:
    state, progress = ui.state, ui.state.session.progress
    now = progress.scene
    first = offered(state) if progress.stage == "quest" and not now else None

    def standing(who: str) -> tuple[str, str]:
        if progress.has_gone(who):
            return ui.t("退場", "Gone"), "away"
        if who in progress.lost:
            return ui.t("ロスト", "Lost"), "away"
        if now:
            if who == now.lead:
                return ui.t("メイン", "Main"), "now"
            return (
                (ui.t("登場中", "On stage"), "")
                if who in now.present
                else (ui.t("未登場", "Off stage"), "away")
            )
        if progress.stage != "quest":
            return "", ""
        if first and who == first.id:
            return ui.t("シーン権", "Up next"), "now"
        if who in progress.led:
            return ui.t("シーン済", "Has led"), "away"
        if who in progress.passed:
            return ui.t("パス済", "Passed"), ""
        return ui.t("行動値{n}", "Init {n}", n=state.get(who).initiative), ""

    tiles = []
    for number, seat in enumerate(seating(state), 1):
        note, look = standing(seat.who)
        tiles.append(
            pc_tile(ui, state.get(seat.who), number, ui.opens(pc_dialog, seat.who), note=note, look=look)
        )
    return div(".pc-tiles", role="group", aria_label=ui.t("PCと崩壊率", "PCs and their collapse"))[tiles]
