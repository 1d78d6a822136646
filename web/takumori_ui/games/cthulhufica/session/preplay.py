"""Before play: PC numbers, handouts, items, experience and the four linkages."""

from functools import partial

from takumori.base.fields import number
from takumori.base.records import record
from takumori.base.text import Param, Text
from takumori.engine.world import Missing
from takumori.games.cthulhufica.session.board import handout_of, number_of, party, sits_out, undealt
from takumori.games.cthulhufica.session.book import paper_of
from takumori.games.cthulhufica.session.flow import Begin
from takumori.games.cthulhufica.session.preplay import (
    Deal,
    MoveUp,
    Refund,
    SpendExperience,
    Stock,
    Tie,
    raisable,
    starting_linkages,
)
from takumori.games.cthulhufica.session.scenario import Scenario
from takumori.games.cthulhufica.sheet.character import LINKAGE_KINDS, LOST_ABOVE, Burster, Item
from takumori.games.cthulhufica.state import State
from takumori_ui.book.paper import paper_view
from takumori_ui.book.session import first_scenario
from takumori_ui.book.text import gm_text
from takumori_ui.context import UI, href
from takumori_ui.games.cthulhufica.session.common import (
    opens_tab,
    pc_name,
    price_warning,
    sample_button,
    show_button,
    vitals,
)
from takumori_ui.games.cthulhufica.sheet.numbers import linkage_detail
from takumori_ui.markup import Node, div
from takumori_ui.page import Dialog, Page
from takumori_ui.widgets.basics import (
    badge,
    button,
    callout,
    card,
    empty,
    folded,
    hint,
    icon_button,
    link,
    next_button,
)
from takumori_ui.widgets.forms import draft


@record
class _Points:
    points: int = number(Text("使う経験点", "Experience to spend"), high=99_999)
    raises: str = ""


def page(ui: UI[State]) -> Page:
    scenario, pcs, title = ui.state.session.scenario, party(ui.state), ui.t("プリプレイ", "Pre-play")
    begin = next_button(
        ui,
        ui.t("セッション開始", "Start the session"),
        Begin(),
        icon="dices",
        detail=ui.t("全員の崩壊率 +2D10", "Everyone’s collapse +2D10"),
    )
    if ui.gm and scenario == Scenario() and not ui.state.book.chapters:
        text = ui.t(
            "シナリオを書くか、取り込んでください。なしでも進行できます。",
            "Write or import a scenario. You can also play without one.",
        )
        write = button(ui, ui.t("シナリオを書く", "Write a scenario"), opens_tab(ui, "editor"), icon="pencil")
        top: Node = [first_scenario(ui), empty("scroll-text", text, write, sample_button(ui))]
    else:
        limit = bool(scenario.quests or scenario.handouts) and badge(
            ui.t("{n}サイクル", "Cycles: {n}", n=scenario.cycles), "accent"
        )
        top = card(
            f"{title} · {scenario.name}" if scenario.name else title, gm_text(ui, scenario.intro), tools=limit
        )
    add = not pcs and link(ui.t("PCを追加", "Add PCs"), href("characters"), icon="users")
    return Page(
        title,
        [
            top,
            add,
            ui.gm and _warnings(ui),
            div(".columns")[[_pc_card(ui, pc, at) for at, pc in enumerate(pcs)]],
        ],
        begin,
    )


def _warnings(ui: UI[State]) -> Node:
    state = ui.state
    notes = {
        Text("渡していないハンドアウト：{names}", "Handouts that nobody has: {names}"): [
            handout.title for handout in undealt(state)
        ],
        Text("死亡しているため参加しません：{names}", "Dead, and so not in this session: {names}"): [
            pc.title for pc in state.pcs if sits_out(state, pc)
        ],
        Text("崩壊率が100%を超えたままです：{names}", "Still at a collapse that loses a PC: {names}"): [
            pc.title for pc in party(state) if pc.collapse > LOST_ABOVE
        ],
    }
    return [callout(ui.say(text(names=tuple(names))), "warn") for text, names in notes.items() if names]


def _pc_card(ui: UI[State], pc: Burster, position: int) -> Node:
    handout = handout_of(ui.state, pc.id)
    name: Param = handout.title if handout else ui.t("ハンドアウトなし", "No handout")
    deal = (
        button(
            ui,
            name,
            ui.opens(_deal_dialog, pc.id),
            look="row",
            icon="scroll-text",
            detail=handout.purpose if handout else "",
        )
        if ui.gm and ui.state.session.scenario.handouts
        else hint(ui.say(name))
    )
    up = bool(position) and icon_button(
        ui, "arrow-up", ui.t("{who}のPC番号を上げる", "Move {who} up", who=pc.title), MoveUp(pc.id)
    )
    # Another PC's handout, and so its scenario linkage, is not in a player's view.
    linkages = (ui.gm or ui.viewer == pc.id) and _linkages(ui, pc)
    items = ui.plays(pc.id) and button(
        ui,
        ui.t("アイテムと経験点", "Items and experience"),
        ui.opens(_items_dialog, pc.id),
        look="chip",
        icon="backpack",
        detail=ui.t("残り{n}点", "{n} left", n=left)
        if (left := pc.experience - pc.experience_spent) > 0
        else "",
    )
    # What the last session left on the sheet would otherwise go unnoticed.
    start = ui.t("崩壊率{n}%・{rest}", "Collapse {n}% · {rest}", n=pc.collapse, rest=vitals(ui, pc))
    sheet = div(".starts")[link(start, href("characters", pc.id), look="quiet")]
    words = (
        ui.gm
        and handout is not None
        and folded(ui.t("このPCが読める内容", "What this PC can read"), paper_view(ui, paper_of(handout)))
    )
    return card(
        pc_name(ui, pc), deal, words, linkages, sheet, div(".chips")[items, show_button(ui, pc)], tools=up
    )


def _linkages(ui: UI[State], pc: Burster) -> Node:
    four = starting_linkages(ui.state, pc.id)
    cells = [
        button(
            ui,
            each.name or "—",
            ui.opens(_linkage_dialog, pc.id, at),
            look="row",
            detail=linkage_detail(ui, each),
        )
        for at, each in enumerate(four)
    ]
    dropped = tuple(each.name for each in pc.linkages if each.name not in ("", *(kept.name for kept in four)))
    note = ui.t("開始時に外れるリンケージ：{names}", "Dropped when play begins: {names}", names=dropped)
    return [div(".linkages")[cells], bool(dropped) and hint(note)]


def _linkage_dialog(ui: UI[State], who: str, position: int) -> Dialog:
    if not number_of(ui.state, who):
        raise Missing
    old, handout = starting_linkages(ui.state, who)[position], handout_of(ui.state, who)
    form = draft(ui, f"story/tie/{who}/{position}", old)
    given = {"pc": len(party(ui.state)) > 1, "scenario": bool(handout and handout.linkage)}.get(old.kind)
    body = form.fields("text") if given else form.fields("name", "text")
    kind = ui.say(LINKAGE_KINDS[old.kind])
    write = form.submit(ui.t("決める", "Set it"), Tie(who, form.value))
    return Dialog(f"{kind} · {old.name}" if given else kind, body, write)


def _deal_dialog(ui: UI[State], who: str) -> Dialog:
    own = handout_of(ui.state, who)
    rows = [
        div(".stack.handout-card")[
            button(
                ui,
                each.title,
                Deal(who, each.id),
                look="row",
                pressed=each is own,
                icon="flip-horizontal-2" if each.reverse else "scroll-text",
            ),
            paper_view(ui, paper_of(each), titled=False),
        ]
        for each in ui.state.session.scenario.handouts
    ]
    none = button(
        ui, ui.t("ハンドアウトなし", "No handout"), Deal(who, ""), look="row", icon="x", pressed=own is None
    )
    note = hint(ui.t("ほかのPCのものを選ぶと、入れ替わります。", "Choosing another PC’s swaps the two."))
    return Dialog(
        ui.t("{who}のハンドアウト", "{who}’s handout", who=ui.state.get(who).title),
        [rows, none, note],
    )


def _items_dialog(ui: UI[State], who: str) -> Dialog:
    pc = ui.state.get(who)
    item = draft(ui, "story/stock", Item())
    growth = draft(ui, f"story/growth/{who}", _Points())
    row = partial(button, ui, look="row")
    own = [
        row(
            each.name or "—",
            Refund(who, each.id),
            icon="trash-2",
            detail=ui.t("破棄して常備化P +{n}", "Discard for {n} stock points", n=each.stock_cost),
        )
        for each in pc.items
    ]
    goods = [
        row(
            each.name or "—",
            Stock(who, each),
            icon="plus",
            detail=ui.t("常備化P {n}で取得", "Take for {n} stock points", n=each.stock_cost),
        )
        for each in ui.state.session.scenario.goods
    ]
    levels: dict[str, Param] = {"": ui.t("なし（シートに手で書く）", "Nothing (write it on the sheet)")}
    levels |= {path: f"{ui.say(name)} {old} → {old + 1}" for path, (name, old) in raisable(pc).items()}
    left = pc.experience - pc.experience_spent
    body = [
        card(
            ui.t("残り常備化P {n}", "Stock points left: {n}", n=pc.stock_points),
            div(".list")[own, goods],
            item.fields("name", "stock_cost", "price"),
            price_warning(ui, item.value, "stock_cost"),
            item.submit(
                ui.t("このアイテムを取得", "Take this item"),
                Stock(who, item.value),
                look="plain",
                explain=False,
            ),
        ),
        card(
            ui.t("残り経験点 {n}", "Experience left: {n}", n=left),
            growth.pick("raises", Text("成長させる項目（+1）", "Raise by one"), levels),
            growth.fields(),
            growth.submit(
                ui.t("経験点を使う", "Spend it"),
                SpendExperience(who, growth.value.points, growth.value.raises),
                look="plain",
                explain=False,
            ),
            link(
                ui.t("成長をシートに書く", "Write the growth on the sheet"),
                href("characters", who, "edit"),
                icon="pencil",
                look="quiet",
            ),
        ),
    ]
    return Dialog(pc_name(ui, pc), body, stays=True)
