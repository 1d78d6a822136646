"""The session screen: the GM calls a check, and the table answers it."""

from functools import partial

from takumori.base.records import replace
from takumori.base.text import Text
from takumori.games.sengensho import contests
from takumori.games.sengensho.calls import PAIR_LIMIT, CloseCall, OpenCall, RollForAll, luck_pairs, waiting
from takumori.games.sengensho.character import Hero
from takumori.games.sengensho.state import Call, Pair, State
from takumori.games.sengensho.terms import SECRECIES, Secrecy
from takumori.systems.scenes.flow import BeginScene
from takumori_ui.book.scenes import back_to_the_fight, past_scenes, scene_card, scene_dock
from takumori_ui.context import UI, href
from takumori_ui.games.sengensho.called import call_card, prospect
from takumori_ui.games.sengensho.contest import contest_card, contest_dock, holds_card
from takumori_ui.games.sengensho.rolling import skill_chips, target_bar, trait_bar
from takumori_ui.markup import Node, b, div, span
from takumori_ui.page import Page
from takumori_ui.widgets.basics import button, card, empty, folded, hint, icon_button, link, next_button, tabs
from takumori_ui.widgets.forms import Draft, draft
from takumori_ui.widgets.ticks import person_tick

_EXPLAINED: dict[Secrecy, Text] = {
    "open": Text("目標値も成否も、全員に見えます。", "Everyone sees the target and the verdict."),
    "hidden": Text("プレイヤーには達成値だけが見えます。", "Players see their totals, and no verdict."),
    "fake": Text(
        "目標値のない判定です。プレイヤーには「秘匿」と同じに見えます。",
        "There is no target. To players it looks the same as a hidden one.",
    ),
    "secret": Text(
        "GMがすぐに全員ぶん振ります。プレイヤーには何も見えません。",
        "The GM rolls for everyone at once, and players see nothing.",
    ),
}


def page(ui: UI[State]) -> Page:
    """A table that has no document, and so no scenes, sees nothing of them."""
    made = _checks(ui)
    if not (ui.state.book.chapters or ui.state.under_way or ui.state.scene.name):
        return made
    # On a phone the GM goes on from under the document, and comes here to call a check.
    if ui.gm and not ui.platform.status().wide:
        return made._replace(body=[made.body, scene_card(ui), past_scenes(ui)])
    scene = scene_card(ui, ui.gm and div(".actions.scene-steps")[onwards(ui)])
    return made._replace(body=[scene, made.body, past_scenes(ui)])


def onwards(ui: UI[State]) -> Node:
    return back_to_the_fight(ui) if ui.state.fight else scene_dock(ui, BeginScene)


def _checks(ui: UI[State]) -> Page:
    state, title = ui.state, ui.t("セッション", "Session")
    if ui.gm and not state.characters:
        text = ui.t(
            "キャラクターを作ると、ここで判定を求められます。",
            "Make a character, and you can call for checks here.",
        )
        people = link(ui.t("キャラクターを作る", "Make a character"), href("characters"), icon="user-plus")
        return Page(title, empty("map", text, people))
    contest = None if state.fight else contest_card(ui)
    composing = ui.var("composing", False)
    if ui.gm and (composing.value or not (state.calls or contest)):
        body, submit = _composer(ui)
        back = bool(state.calls or contest) and button(ui, ui.t("戻る", "Back"), composing.set(False))
        return Page(title, [body, holds_card(ui)], [back, submit])
    docked = state.calls[-1] if state.calls and not contest and _is_answered(ui, state.calls[-1]) else None
    cards = [
        each
        for each in (
            contest,
            *(div(".call")[call_card(ui, call, closes=call is not docked)] for call in reversed(state.calls)),
            holds_card(ui),
        )
        if each
    ]
    if not cards:
        return Page(
            title, empty("map", ui.t("いま求められている判定はありません。", "No check has been called for."))
        )
    dock = contest_dock(ui) if contest else ui.gm and _dock(ui, state.calls[-1])
    shown = bool(contests.waiting(state)) if contest else bool(state.calls) and _many_rolls(ui)
    return Page(title, div(".columns")[cards], dock, shows_result=shown)


def _many_rolls(ui: UI[State]) -> bool:
    """The cards show several results at once better than the tray; one roll still gets its dice shown."""
    result = ui.feedback.result
    return result is not None and sum(event.roll is not None for event in result.events) > 1


def _is_answered(ui: UI[State], call: Call) -> bool:
    """There is nobody left for whom the GM could roll."""
    return not waiting(ui.state, call) or bool(ui.refusal(RollForAll(call.id)))


def _dock(ui: UI[State], call: Call) -> Node:
    another = button(ui, ui.t("別の判定", "Another"), ui.var("composing", False).set(True), icon="plus")
    if not _is_answered(ui, call):
        text = ui.t("残り全員ぶん振る", "Roll for the rest")
        return [another, next_button(ui, text, RollForAll(call.id), icon="dices")]
    return [
        another,
        next_button(ui, ui.t("締め切る", "Close"), CloseCall(call.id), icon="check"),
    ]


def _pair_card(ui: UI[State], form: Draft[Pair], title: str, tools: Node, *, luck: bool, fake: bool) -> Node:
    skills = (skill for hero in ui.state.pcs for skill in hero.skills)
    return card(
        title,
        hint(ui.t("感覚か意志を、各プレイヤーが選びます。", "Each player picks Sense or Will."))
        if luck
        else [trait_bar(ui, form), skill_chips(ui, form, skills, with_trait=True), form.field("skill")],
        form.fields("modifier") if fake else form.fields("target", "modifier"),
        not fake and target_bar(ui, form.value.target, lambda target: partial(form.put, "target", target)),
        tools=tools,
    )


def _terms_card(ui: UI[State], form: Draft[Call], luck: bool) -> Node:
    allowed = ("careful", "money") if luck else ("careful", "slow", "money")
    explained = hint(ui.say(_EXPLAINED[form.value.secrecy]))
    return card("", form.field("secrecy"), explained, form.fields(*allowed, "name"))


def _composer(ui: UI[State]) -> tuple[Node, Node]:
    kinds = {"pairs": ui.t("判定を求める", "Call a check"), "luck": ui.t("幸運判定", "Luck check")}
    kind, bar = tabs(ui, "call-kind", ui.t("判定の種類", "Kind of check"), kinds)
    luck, form = kind == "luck", draft(ui, "call/terms", Call())
    slots, flipped = ui.var("draft/call/slots", [0]), ui.var("draft/call/who", [])
    used = (slots.value[:1] if luck else slots.value) or [0]
    forms = [draft(ui, f"call/{slot}", Pair("sense", target=15)) for slot in used]
    first = forms[0].value
    call = replace(
        form.value,
        who=tuple(c.id for c in ui.state.characters if c.is_pc != (c.id in flipped.value)),
        pairs=luck_pairs(first.target, first.modifier) if luck else tuple(each.value for each in forms),
        luck=luck,
    )
    fake = call.secrecy == "fake"

    def pair(at: int) -> Node:
        def without() -> None:
            forms[at].clear()
            slots.put([slot for slot in used if slot != used[at]])

        drop = len(used) > 1 and icon_button(
            ui, "trash-2", ui.t("組み合わせ{n}を外す", "Remove pair {n}", n=at + 1), without
        )
        title = ui.t("組み合わせ{n}", "Pair {n}", n=at + 1) if len(used) > 1 else ""
        return _pair_card(ui, forms[at], title, drop, luck=luck, fake=fake)

    def person(hero: Hero) -> Node:
        on, flip = hero.id in call.who, flipped.flip(hero.id)
        shown = (
            replace(call, pairs=tuple(replace(each, target=None) for each in call.pairs)) if fake else call
        )
        return person_tick(
            ui,
            flip,
            on,
            prospect(ui, shown, hero) if on else span(".who")[b[ui.say(hero.title)]],
        )

    def called() -> None:
        ui.forget("draft/call/")
        ui.forget("composing")

    add = (
        not luck
        and len(used) < PAIR_LIMIT
        and button(
            ui,
            ui.t("別の組み合わせも認める", "Offer another pair"),
            slots.set([*used, max(used) + 1]),
            icon="plus",
        )
    )
    npcs = [person(hero) for hero in ui.state.characters if not hero.is_pc]
    terms = partial(_terms_card, ui, form, luck)
    shown_terms = terms() if form.fault else ui.memo("sengensho terms", (form.value, luck), terms)
    people = card(
        ui.t("振る人", "Who rolls"),
        div(".list")[[person(hero) for hero in ui.state.pcs]],
        npcs and folded(ui.t("NPC・エネミー", "NPCs and enemies"), div(".list")[npcs]),
    )
    command = OpenCall(call)
    submit = button(
        ui,
        ui.t("シークレットで振る", "Roll in secret")
        if call.secrecy == "secret"
        else ui.t("この判定を求める", "Call for it"),
        lambda: ui.do(command, called),
        look="primary",
        icon="megaphone",
        detail=ui.t(
            "{secrecy}・{n}人", "{secrecy}, for {n}", secrecy=SECRECIES[call.secrecy], n=len(call.who)
        ),
        refusal=next((each.fault for each in (form, *forms) if each.fault), None) or ui.refusal(command),
        testid="call",
    )
    left = div(".stack")[[pair(at) for at in range(len(used))], add]
    return [bar, div(".columns")[left, div(".stack")[shown_terms, people]]], submit
