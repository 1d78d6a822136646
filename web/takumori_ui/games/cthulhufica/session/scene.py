"""A scene under way: what it is about, who is in it, and its next step."""

from functools import partial

from takumori.games.cthulhufica.session import timing as order
from takumori.games.cthulhufica.session.board import fact_name, knows, name_of, party
from takumori.games.cthulhufica.session.drama import Search, ShakeOff, SpendWealth, check_for, spendable
from takumori.games.cthulhufica.session.fights import StartSceneFight, opponents, sheets_of, to_come
from takumori.games.cthulhufica.session.knowledge import Grant, exists
from takumori.games.cthulhufica.session.model import PROCESSES, SCENE_KINDS, Scene, Shortfall
from takumori.games.cthulhufica.session.scenario import Npc, Opening, Quest, id_of, kind_of
from takumori.games.cthulhufica.session.scenes import SETTINGS, EndScene, SetPresent
from takumori.games.cthulhufica.sheet.assets import trait_name
from takumori.games.cthulhufica.sheet.character import is_bad
from takumori.games.cthulhufica.sheet.terms import TIMINGS
from takumori.games.cthulhufica.state import State
from takumori_ui.book.text import gm_text
from takumori_ui.context import UI, href
from takumori_ui.games.cthulhufica.combat.clash import clash_card, clash_dock
from takumori_ui.games.cthulhufica.session import majors, trigger
from takumori_ui.games.cthulhufica.session.board import due_card
from takumori_ui.games.cthulhufica.session.common import (
    chance_of,
    check_name,
    fact_title,
    heading,
    notes,
    passage,
    with_wealth,
)
from takumori_ui.games.cthulhufica.session.dialogs import found_card, setting_dialog
from takumori_ui.markup import Node, div, li, ol
from takumori_ui.widgets.basics import badge, button, callout, card, hint, link, next_button


def view(ui: UI[State], scene: Scene) -> tuple[Node, Node]:
    state = ui.state
    if state.fight and (scene.inset is None or scene.kind == "trigger"):
        return [due_card(ui), about_card(ui, scene)], link(
            ui.t("戦闘画面へ", "To the fight"), href("combat"), icon="swords", look="primary"
        )
    if state.clash:
        return clash_card(ui), clash_dock(ui)
    found = [found_card(ui, fact) for fact in scene.found if exists(state, fact)]
    if scene.inset:
        body, dock = trigger.view(ui, scene, scene.inset)
        stage = _stage(ui, scene)
        return [
            body,
            found,
            stage and div(".list")[heading(ui.t("シーンへの登場", "In the scene")), stage],
        ], dock
    if scene.shortfall:
        return _shortfall(ui, scene.shortfall)
    if not scene.is_drama:
        return [due_card(ui), about_card(ui, scene), found], [
            _end(ui, primary=scene.kind == "action"),
            scene.kind != "action" and _fight(ui),
        ]
    if scene.about and scene.outcome == "success" and not ui.gm and scene.about not in scene.found:
        unseen = ui.t(
            "秘密が判明しました。内容は、見つけたPCの画面で読めます。",
            "The secret is found. It can be read in the view of the PC who found it.",
        )
        found.append(callout(unseen, "good", icon="key-round"))
    about = [about_card(ui, scene), found]
    left = about if scene.kind == "opening" else about[::-1]
    body = div(".columns")[div(".stack")[left], div(".stack")[due_card(ui), _processes(ui, scene)]]
    return body, _drama_dock(ui, scene)


def _end(ui: UI[State], *, primary: bool) -> Node:
    text = ui.t("シーンを終える", "End the scene") if primary else ui.t("終える", "End it")
    return button(
        ui, text, EndScene(), look="primary" if primary else "plain", testid="next" if primary else ""
    )


def _fight(ui: UI[State]) -> Node:
    start = partial(ui.do, StartSceneFight(), partial(ui.go, "combat"))
    text = ui.t("戦闘開始", "Start the fight")
    return ui.gm and next_button(ui, text, start, icon="swords")


def about_card(ui: UI[State], scene: Scene, *, controls: bool = True) -> Node:
    state, scenario = ui.state, ui.state.session.scenario
    subject = scenario.find(scene.about) or scenario.side(scene.about)
    title, kind = scene.label or ui.say(SCENE_KINDS[scene.kind]), ui.say(SCENE_KINDS[scene.kind])
    body: list[Node] = []
    if scene.kind == "climax":
        body = [
            gm_text(ui, scenario.climax.text),
            [passage(ui, ui.say(npc.title), npc.text) for npc in opponents(state)],
            notes(ui, scenario.climax.notes),
        ]
    elif scene.about:
        locating = scene.kind == "drama" and not isinstance(subject, Quest)
        title = fact_title(ui, scene.about) if locating else ui.say(name_of(state, scene.about))
        body = [isinstance(subject, Quest | Npc | Opening) and gm_text(ui, subject.text)]
    if isinstance(subject, Quest):
        kind = kind if subject.method else check_name(ui, subject)
        body += [subject.method and hint(subject.method), notes(ui, subject.notes)]
    elif handout := isinstance(subject, Opening) and scenario.handout(id_of(scene.about)):
        body.append(notes(ui, handout.notes))
    elif scene.kind == "drama" and exists(state, scene.about):
        plain, target = check_for(state, scene.about)
        kind = f"{ui.say(trait_name(plain.skill))} {target}"
    elif scene.kind in ("battle", "climax") and ui.gm:
        body.append(_foes(ui))
    tag = title != kind and badge(kind, "accent")
    return card(title, body, _stage(ui, scene, controls=controls), tools=tag)


def _foes(ui: UI[State]) -> Node:
    """A sheet keeps the wounds of its last fight, which the GM should see before this one."""
    links = [
        link(
            f"{ui.say(sheet.full_title)} · HP {sheet.hp}/{sheet.max_hp}",
            href("characters", sheet.id),
            look="row",
            icon="skull",
        )
        for npc in opponents(ui.state)
        for sheet in sheets_of(ui.state, npc)
        if not sheet.dead
    ]
    coming = tuple(
        f"{ui.say(sheet.full_title)} ×{sheet.copies}" if sheet.copies > 1 else sheet.full_title
        for npc in opponents(ui.state)
        for sheet in to_come(ui.state, npc)
    )
    more = bool(coming) and hint(ui.t("戦闘開始で登場：{who}", "The fight brings on: {who}", who=coming))
    return [links and div(".list")[links], more, [notes(ui, npc.notes) for npc in opponents(ui.state)]]


def _stage(ui: UI[State], scene: Scene, *, controls: bool = True) -> Node:
    """Who is present, and where. Letting a PC in is the lead's leave."""
    chips = [
        button(
            ui,
            pc.title,
            SetPresent(pc.id, pc.id not in scene.present),
            look="chip",
            icon="check" if pc.id in scene.present else "log-in",
            pressed=pc.id in scene.present,
            name=ui.t("{who}の登場", "{who} is in the scene", who=pc.title),
        )
        for pc in party(ui.state)
        if controls and pc.id != scene.lead and not ui.state.fight
    ]
    place = SETTINGS[scene.setting - 1] if scene.setting else ui.t("舞台", "Setting")
    if controls and scene.is_drama and ui.plays(scene.lead):
        chips.append(button(ui, place, ui.opens(setting_dialog), look="chip", icon="map-pinned"))
    elif scene.setting:
        chips.append(badge(ui.say(place), icon="map-pinned"))
    return any(chips) and div(".chips")[chips]


def _shortfall(ui: UI[State], shortfall: Shortfall) -> tuple[Node, Node]:
    spender, points = ui.state.get(shortfall.who), shortfall.points
    goal = shortfall.item.name if shortfall.item else fact_name(ui.state, shortfall.fact)
    note = ui.t(
        "{goal}まで、あと{points}点。{who}の財産点は{wealth}点です。",
        "{points} short of {goal}. {who} has {wealth} wealth.",
        goal=goal,
        points=points,
        who=spender.title,
        wealth=spender.wealth,
    )
    spend = ui.t("財産点を{n}点使う", "Spend {n} wealth", n=points)
    return callout(note, "warn", icon="coins"), [
        button(ui, ui.t("使わない", "Keep it"), SpendWealth(False)),
        next_button(ui, spend, SpendWealth(True), icon="coins"),
    ]


def _processes(ui: UI[State], scene: Scene) -> Node:
    """Every process that is still open and that someone can use. Acting in one passes over those before it."""
    state, lead = ui.state, ui.state.find(scene.lead)
    present = [c for c in map(state.get, scene.present) if c.standing]
    sections: list[Node] = []
    current = order.current(state, scene)
    for timing in PROCESSES:
        rows = [row for actor in present for row in majors.combo_rows(ui, scene, actor, timing)]
        leads = lead and ui.plays(lead.id) and not order.refusal(state, lead.id, timing)
        if lead and leads and timing == "minor":
            rows += [
                button(
                    ui,
                    ui.t("「{name}」を解除", "Shake off “{name}”", name=s.name),
                    ShakeOff(lead.id, s.name),
                    look="row",
                    icon="shield-off",
                )
                for s in lead.statuses
                if is_bad(s)
            ]
        if lead and leads and timing == "major":
            rows.insert(0, majors.buttons(ui, scene, lead))
        if rows:
            sections.append(div(".list")[heading(ui.say(TIMINGS[timing])), rows])
    if not sections:
        return None
    steps = [li(aria_current="step" if t == current else None)[ui.say(TIMINGS[t])] for t in PROCESSES]
    return card("", ol(".processes", aria_label=ui.t("プロセス", "Process"))[steps], sections)


def _drama_dock(ui: UI[State], scene: Scene) -> Node:
    state, lead, fact = ui.state, ui.state.find(scene.lead), scene.about
    sought = lead and kind_of(fact) != "opening" and exists(state, fact) and not knows(state, lead.id, fact)
    quest = state.session.scenario.find(fact)
    if lead is None or not sought:
        return _end(ui, primary=True)
    if isinstance(quest, Quest) and quest.method:
        give = next_button(ui, ui.t("秘密を渡す", "Give the secret"), Grant(lead.id, fact), icon="key-round")
        return [_end(ui, primary=False), give]
    with_assets = majors.search_with_assets(ui, fact)
    if ui.refusal(Search(lead.id, fact)):
        return [with_assets, _end(ui, primary=True)]
    plain, target = check_for(state, fact)
    search = next_button(
        ui,
        ui.t("探索判定", "Search"),
        Search(lead.id, fact),
        detail=with_wealth(ui, lead, plain, target, spendable(state, lead.id)),
        chance=chance_of(ui, lead, plain, target),
    )
    return [_end(ui, primary=False), with_assets, search]
