"""What is done in a scene: combos, a search with assets, a purchase, and handing over."""

from functools import partial

from takumori.base.records import replace
from takumori.games.cthulhufica.combat.actions import Act
from takumori.games.cthulhufica.session import timing as order
from takumori.games.cthulhufica.session.board import knows, name_of, prizes_of, scene_of
from takumori.games.cthulhufica.session.drama import (
    HandOver,
    Purchase,
    Search,
    check_for,
    rollers,
    spendable,
    unsearchable,
)
from takumori.games.cthulhufica.session.features import combos_for, people
from takumori.games.cthulhufica.session.model import Scene
from takumori.games.cthulhufica.session.scenario import Key
from takumori.games.cthulhufica.sheet.assets import Combo
from takumori.games.cthulhufica.sheet.character import Burster, Item
from takumori.games.cthulhufica.sheet.combos import (
    assets_in,
    combo_refusal,
    ready_combos,
    reckon,
    usable_assets,
)
from takumori.games.cthulhufica.sheet.terms import Timing, Trait
from takumori.games.cthulhufica.state import State
from takumori_ui.context import UI
from takumori_ui.games.cthulhufica.combat.acting import act_dialog, needs_no_dialog, target_dialog
from takumori_ui.games.cthulhufica.session.common import (
    chance_of,
    fact_title,
    heading,
    price_warning,
    with_wealth,
)
from takumori_ui.games.cthulhufica.sheet.picker import combo_facts, combo_picker, for_one_roll
from takumori_ui.games.cthulhufica.sheet.switches import switches
from takumori_ui.markup import Node, div
from takumori_ui.page import Dialog
from takumori_ui.widgets.basics import button, choices, hint, icon_button
from takumori_ui.widgets.forms import draft


def buttons(ui: UI[State], scene: Scene, lead: Burster) -> Node:
    tile = partial(button, ui, look="tile")
    return [
        _search_row(ui, lead, scene.about),
        div(".grid.three")[
            tile(ui.t("居所", "Whereabouts"), ui.opens(_locate_dialog), icon="map-pin"),
            tile(ui.t("購入", "Buy"), ui.opens(_purchase_dialog), icon="shopping-bag"),
            tile(ui.t("譲渡", "Hand over"), ui.opens(_hand_over_dialog), icon="gift"),
        ],
    ]


def _search_row(ui: UI[State], lead: Burster, fact: Key) -> Node:
    """The switches of the lead's search, and what assets would make of it before anything is ticked."""
    if not fact or ui.refusal(Search(lead.id, fact)):
        return None
    plain, target = check_for(ui.state, fact)
    offers = switches(ui, lead, reckon(lead, plain, ui.state.settings).offers)
    if (best := combos_for(lead, plain)[-1]) == plain:
        return offers
    with_assets = button(
        ui,
        ui.t("アセットを使って探索…", "Search with assets…"),
        ui.opens(_search_dialog, fact),
        look="row",
        icon="search",
        detail=tuple(asset.title for asset in assets_in(lead, best)),
        chance=chance_of(ui, lead, best, target),
    )
    return [offers, with_assets]


def search_with_assets(ui: UI[State], fact: Key) -> Node:
    """For the lead or, once the lead has failed, for another PC who has an asset for it."""
    if scene_of(ui.state).outcome == "success":
        return None
    name, able = ui.t("コンボで探索", "Search with a combo"), _rollers(ui, check_for(ui.state, fact)[0].skill)
    return bool(able) and icon_button(ui, "list-checks", name, ui.opens(_search_dialog, fact), look="plain")


def combo_rows(ui: UI[State], scene: Scene, actor: Burster, timing: Timing) -> list[Node]:
    """Attacks and free combinations wait behind "Combine", since a drama scene seldom wants them."""
    if not usable_assets(actor, timing) or order.refusal(ui.state, actor.id, timing):
        return []
    if not ui.allows(Act(actor.id, Combo())):
        return []
    rows = []
    for combo in ready_combos(actor, timing) if timing != "major" else ():
        reckoning = reckon(actor, combo, ui.state.settings)
        own_minor = timing == "minor" and (actor.id == scene.lead or scene.inset is not None)
        alone = (own_minor or len(scene.present) == 1) and needs_no_dialog(reckoning, alone=True)
        rows.append(
            button(
                ui,
                reckoning.name,
                Act(actor.id, combo) if alone else ui.opens(target_dialog, actor.id, combo),
                look="row",
                icon="sparkles",
                detail=f"{ui.say(actor.title)} · {combo_facts(ui, reckoning)}",
                refusal=combo_refusal(actor, combo),
            )
        )
    if timing == "major" or len(usable_assets(actor, timing)) > 1:
        text = ui.t("{who}のコンボ…", "{who}’s combo…", who=actor.title)
        use = (
            ui.t("支援や攻撃。探索にはなりません", "To support or attack; it is no search")
            if timing == "major"
            else ""
        )
        opens = ui.opens(act_dialog, actor.id, timing)
        rows.append(button(ui, text, opens, look="row", icon="list-checks", detail=use))
    return rows


def _rollers(ui: UI[State], skill: Trait) -> list[Burster]:
    return [pc for pc in rollers(ui.state, skill) if ui.plays(pc.id)]


def _roller(ui: UI[State], skill: Trait) -> tuple[Burster, Node]:
    state, scene = ui.state, scene_of(ui.state)
    able = {pc.id: pc.title for pc in _rollers(ui, skill)}
    var = ui.var(f"story/roller/{state.session.progress.scenes}")
    who = var.value if var.value in able else next(iter(able), scene.lead)
    note = who != scene.lead and hint(
        ui.t(
            "メイン以外のPCには、この判定を行えるアセットが必要です。",
            "Another PC needs an asset that allows this check.",
        )
    )
    return state.get(who), list(able) != [scene.lead] and [
        choices(ui, ui.t("振るPC", "Who rolls"), able, who, var.set),
        note,
    ]


def _search_dialog(ui: UI[State], fact: Key) -> Dialog:
    plain, target = check_for(ui.state, fact)
    pc, who_rolls = _roller(ui, plain.skill)
    picked = combo_picker(ui, "search", pc, "major", plain.skill, plain.speciality)
    wealth = spendable(ui.state, pc.id)
    roll = picked.form.submit(
        ui.t("探索判定（目標値{n}）", "Search (target {n})", n=target),
        Search(pc.id, fact, picked.combo),
        chance=chance_of(ui, pc, picked.combo, target),
        detail=with_wealth(ui, pc, picked.combo, target, wealth),
        testid="roll",
    )
    return Dialog(fact_title(ui, fact), [who_rolls, picked.view], roll)


def _locate_dialog(ui: UI[State]) -> Dialog:
    state, lead = ui.state, scene_of(ui.state).lead
    rows = [
        button(
            ui,
            name_of(state, each),
            ui.opens(_search_dialog, each),
            look="row",
            icon="map-pin",
            refusal=unsearchable(state, lead, each),
        )
        for each in people(state, lead)
        if not knows(state, lead, each)
    ]
    nobody = hint(ui.t("居所を探す相手がいません。", "There is nobody to locate."))
    return Dialog(ui.t("誰の居所を探す？", "Locate whom?"), div(".list")[rows] if rows else nobody)


def _purchase_dialog(ui: UI[State]) -> Dialog:
    pc, who_rolls = _roller(ui, "procure")
    form = draft(ui, for_one_roll(ui), Item(price=9))
    picked = combo_picker(ui, "purchase", pc, "major", "procure")
    item, wealth = form.value, spendable(ui.state, pc.id, purchase=True)
    for good in ui.state.session.scenario.goods:
        if (good.name, good.text) == (item.name, item.text):
            item = replace(good, id="", price=item.price)

    def choose(good: Item) -> None:
        for name in ("name", "price", "text"):
            form.put(name, getattr(good, name))

    goods = [
        button(
            ui,
            f"{good.name} {good.price}",
            partial(choose, good),
            look="chip",
            pressed=good.name == item.name,
        )
        for good in ui.state.session.scenario.goods
        if good.name and good.price is not None
    ]
    price = item.price or 0
    with for_one_roll(ui).serving():
        roll = button(
            ui,
            ui.t("購入判定", "Purchase check"),
            Purchase(pc.id, item, picked.combo),
            look="primary",
            chance=chance_of(ui, pc, picked.combo, price),
            detail=with_wealth(ui, pc, picked.combo, price, wealth),
            refusal=form.fault or picked.form.fault,
            testid="roll",
        )
    body = [who_rolls, goods and div(".chips")[goods], form.fields("name", "price"), picked.view]
    return Dialog(ui.t("アイテムを購入する", "Buy an item"), body, roll or price_warning(ui, item, "price"))


def _hand_over_dialog(ui: UI[State]) -> Dialog:
    state, scene = ui.state, scene_of(ui.state)
    lead = state.get(scene.lead)
    prizes = {prize.key: prize.title for prize in prizes_of(state, lead.id)}
    things = {**prizes, **{item.id: item.name or "—" for item in lead.items}}
    title = ui.t("アイテムを譲渡する", "Hand over an item")
    if not things:
        return Dialog(title, hint(ui.t("渡せるものを持っていません。", "There is nothing to hand over.")))
    var = ui.var("story/gift")
    thing = var.value if var.value in things else next(iter(things))
    receivers = [
        button(
            ui,
            ui.t("{who}に渡す", "Give it to {who}", who=c.title),
            HandOver(lead.id, thing, c.id),
            look="row",
            icon="gift",
        )
        for c in map(state.get, scene.present)
        if c.id != lead.id
    ]
    alone = hint(
        ui.t("先に、渡す相手をシーンに登場させてください。", "First bring the receiver into the scene.")
    )
    return Dialog(
        title,
        [
            choices(ui, ui.t("渡すもの", "What to give"), things, thing, var.set, look="chips"),
            thing in prizes
            and hint(ui.t("受け取ったPCは、その秘密も得ます。", "The receiver learns its secret too.")),
            heading(ui.t("合意した相手", "Who has agreed to take it")),
            div(".list")[receivers] if receivers else alone,
        ],
    )
