"""What can be done at any point of a session: for one PC, and with one secret."""

from functools import cache, partial

from takumori.base.text import Param
from takumori.dice.formula import formula_odds
from takumori.engine.edits import read
from takumori.engine.events import PLAYERS
from takumori.engine.world import Missing
from takumori.games.cthulhufica.session import flow
from takumori.games.cthulhufica.session.board import name_of, offered, party, scene_of, seated
from takumori.games.cthulhufica.session.knowledge import (
    Grant,
    MakePublic,
    MovePrize,
    Share,
    exists,
    is_known_to_all,
)
from takumori.games.cthulhufica.session.scenario import Key, Npc, Prize, Quest, Reverse, Trigger, kind_of
from takumori.games.cthulhufica.session.scenes import (
    BOOST_LIMIT,
    SETTINGS,
    Boost,
    BringBack,
    LeaveGame,
    Link,
    SetSetting,
)
from takumori.games.cthulhufica.session.triggers import RevealReverse
from takumori.games.cthulhufica.sheet.character import LOST_ABOVE, Burster, Linkage, collapse_bonus, next_step
from takumori.games.cthulhufica.state import State
from takumori.scenario.book_rules import HANDOUTS, Paper
from takumori_ui.book.kept import qr_button
from takumori_ui.book.text import gm_text
from takumori_ui.context import UI, Action, href
from takumori_ui.games.cthulhufica.session.common import (
    check_name,
    fact_title,
    heading,
    known_to,
    notes,
    passage,
    pc_name,
    purpose_of,
    show_button,
    to_the_table,
    vitals,
)
from takumori_ui.games.cthulhufica.sheet.numbers import linkage_detail
from takumori_ui.games.cthulhufica.sheet.picker import collapse_gauge
from takumori_ui.markup import Node, div
from takumori_ui.page import Dialog
from takumori_ui.widgets.basics import badge, button, card, choices, hint, icon_button, link, percent, stat
from takumori_ui.widgets.forms import draft


def secret_of(ui: UI[State], fact: Key) -> str:
    """As much as the viewer's state holds. A whereabouts may be known with no words to it."""
    scenario = ui.state.session.scenario
    source = scenario.find(fact) or scenario.side(fact)
    if isinstance(source, Reverse):
        return "\n".join(filter(None, (source.purpose, source.text)))
    return "" if source is None or isinstance(source, Trigger) else source.secret


def _paper(ui: UI[State], fact: Key) -> Paper:
    piece = ui.state.session.scenario.find(fact)
    text = piece.text if isinstance(piece, Quest | Npc | Prize) else ""
    return Paper(
        HANDOUTS, name_of(ui.state, fact) if piece else fact_title(ui, fact), text, secret_of(ui, fact)
    )


def _may_share(ui: UI[State], fact: Key) -> bool:
    known = bool(ui.state.session.progress.holders(fact))
    return known and ui.viewer != PLAYERS and kind_of(fact) != "reverse"


def _share(ui: UI[State], fact: Key, others: tuple[str, ...]) -> Share:
    """The GM's tap does not say who told, so it is put down to nobody."""
    return Share("" if ui.gm else ui.viewer, fact, others)


def share_button(ui: UI[State], fact: Key, *, primary: bool = False) -> Node:
    if not _may_share(ui, fact) or is_known_to_all(ui.state, fact):
        return None
    text = ui.t("全員に共有", "Share with all")
    return button(ui, text, _share(ui, fact, (PLAYERS,)), look="primary" if primary else "chip")


def share_chips(ui: UI[State], fact: Key, more: Node = None) -> Node:
    if not _may_share(ui, fact):
        return None
    name = ui.t("選んで共有", "Share with some")
    some = icon_button(ui, "user-plus", name, ui.opens(fact_dialog, fact), look="chip")
    return div(".chips")[share_button(ui, fact), some, more]


def found_card(ui: UI[State], fact: Key) -> Node:
    state, progress = ui.state, ui.state.session.progress
    piece, holders = state.session.scenario.find(fact), progress.holders(fact)
    finder = state.find(holders[0]) if holders else None
    opened = [
        badge(ui.t("クエスト：{name}", "Quest: {name}", name=quest.title), "accent", icon="search")
        for quest in map(state.session.scenario.find, state.session.scenario.unlocks(fact))
        if isinstance(quest, Quest) and quest.hidden
    ]
    if isinstance(piece, Prize):
        title = ui.t("プライズ「{name}」", "The prize “{name}”", name=piece.title)
        body = [
            gm_text(ui, piece.text),
            passage(ui, ui.t("秘密", "Secret"), piece.secret, mark="key-round", secret=True),
            notes(ui, piece.notes),
        ]
    else:
        title, body = fact_title(ui, fact), [gm_text(ui, secret_of(ui, fact))]
    return card(
        title,
        body,
        opened and div(".chips")[opened],
        len(holders) > 1 and ui.gm and hint(known_to(ui, fact)),
        share_chips(ui, fact, show_button(ui, finder) if finder else None),
        tone="good",
    )


def _prize_holder(ui: UI[State], prize: Key) -> Node:
    title, holder = ui.t("持ち主", "Held by"), ui.state.session.progress.holder(prize) or ""
    options = {pc.id: pc.title for pc in party(ui.state)} | {"": ui.t("なし", "None")}

    def move(who: str) -> Action:
        return ui.close if who == holder else MovePrize(prize, who)

    return [heading(title), choices(ui, title, options, holder, move, look="chips")]


def _lead_button(ui: UI[State], quest: Key) -> Node:
    """A PC may search what another has solved, or go back to it."""
    if (lead := offered(ui.state)) is None:
        return None
    scene = flow.LeadScene(lead.id, quest)
    if not ui.can(scene):
        return None
    text = ui.t("{who}のシーンにする", "Make it {who}’s scene", who=lead.title)
    return button(ui, text, partial(ui.do, scene, partial(to_the_table, ui)), look="row", icon="play")


def fact_dialog(ui: UI[State], fact: Key) -> Dialog:
    state, progress = ui.state, ui.state.session.progress
    if not exists(state, fact):
        raise Missing
    piece, holders, shares = state.session.scenario.find(fact), progress.holders(fact), _may_share(ui, fact)
    knowers: dict[str, Param] = {pc.id: pc.title for pc in seated(state)}
    knowers |= {npc.key: npc.title for npc in state.session.scenario.npcs if npc.key != fact}
    chips = [
        button(
            ui,
            name,
            _share(ui, fact, (other,)) if shares else Grant(other, fact),
            look="chip",
            icon="plus",
            explain=False,
        )
        for other, name in knowers.items()
        if other not in holders and (shares or (ui.gm and kind_of(fact) not in ("reverse", "prize")))
    ]
    hidden = isinstance(piece, Quest | Npc) and ui.gm and not ui.refusal(MakePublic(fact))
    label = ui.t("居所", "Whereabouts") if isinstance(piece, Npc) else ui.t("秘密", "Secret")
    body = [
        isinstance(piece, Quest | Npc | Prize) and gm_text(ui, piece.text),
        isinstance(piece, Quest) and hint(piece.method or check_name(ui, piece)),
        passage(ui, label, secret_of(ui, fact), mark="key-round", secret=True),
        isinstance(piece, Quest | Npc | Prize) and notes(ui, piece.notes),
        bool(holders) and ui.gm and hint(known_to(ui, fact)),
        any(chips)
        and [
            heading(
                ui.t("共有する相手", "Share it with")
                if shares
                else ui.t("判定なしで渡す", "Give it, with no check, to")
            ),
            div(".chips")[chips],
        ],
        isinstance(piece, Prize) and ui.gm and _prize_holder(ui, fact),
        isinstance(piece, Quest) and _lead_button(ui, fact),
        qr_button(ui, _paper(ui, fact)),
    ]
    actions = [
        hidden and button(ui, ui.t("公開する", "Reveal"), MakePublic(fact), icon="eye"),
        share_button(ui, fact, primary=True),
    ]
    title = name_of(state, fact) if piece else fact_title(ui, fact)
    return Dialog(ui.say(title), body, actions if any(actions) else None, stays=True)


def setting_dialog(ui: UI[State]) -> Dialog:
    now = scene_of(ui.state).setting
    rows = [
        button(ui, f"{row}. {ui.say(text)}", SetSetting(row), look="row", pressed=row == now)
        for row, text in enumerate(SETTINGS, 1)
    ]
    roll = button(ui, ui.t("1D12で決める", "Roll 1D12"), SetSetting(), look="primary", icon="dices")
    return Dialog(ui.t("シーン演出表", "Scene table"), div(".list")[rows], roll)


def pc_dialog(ui: UI[State], who: str) -> Dialog:
    pc = ui.state.get(who)
    row = partial(button, ui, look="row")
    boost, leave = Boost(who, 1), LeaveGame(who)
    overrides = (
        (
            RevealReverse(who),
            "flip-horizontal-2",
            ui.t("Rハンドアウトを開示する", "Reveal the reverse handout"),
        ),
        (flow.Skip(who), "skip-forward", ui.t("このサイクルのシーンを飛ばす", "Skip this cycle’s scene")),
        (leave, "door-open", ui.t("ゲームから退場する", "Leave the game")),
        (BringBack(who), "undo-2", ui.t("ゲームに戻す", "Bring back into the game")),
    )
    rows = [
        ui.plays(who)
        and row(
            ui.t("コラプスブースト", "Collapse boost"),
            ui.opens(boost_dialog, who),
            icon="trending-up",
            refusal=ui.refusal(boost),
        ),
        row(
            ui.t("リンケージ", "Linkages"),
            ui.opens(_linkages_dialog, who),
            icon="link",
            detail=tuple(each.name for each in pc.linkages if each.name),
        ),
        [row(text, command, icon=mark) for command, mark, text in overrides if not ui.refusal(command)],
    ]
    actions = [
        link(ui.t("シート", "Sheet"), href("characters", who), icon="user"),
        show_button(ui, pc, look="plain"),
    ]
    return Dialog(
        pc_name(ui, pc),
        [collapse_gauge(ui, pc), hint(vitals(ui, pc)), purpose_of(ui, who), div(".list")[rows]],
        actions,
    )


@cache
def _at_least(dice: int, total: int) -> float:
    return float(formula_odds(f"{dice}D10").at_least(total))


def _boost_outlook(ui: UI[State], pc: Burster, dice: int) -> Node:
    chances, step = [], next_step(pc.collapse)
    while step is not None and (chance := _at_least(dice, step - pc.collapse)) > 0.005:
        chances.append(stat(ui.t("+{n}D以上", "+{n}D or more", n=collapse_bonus(step)), percent(chance)))
        step = next_step(step)
    unlikely = hint(
        ui.t("ダイスボーナスが増える見込みは、ほぼありません。", "The bonus is most unlikely to grow.")
    )
    return [
        div(".grid.two")[
            stat(ui.t("崩壊率の平均", "Collapse, on average"), f"{pc.collapse + dice * 5.5:g}%"),
            stat(ui.t("100%を超える", "Passes 100%"), percent(_at_least(dice, LOST_ABOVE + 1 - pc.collapse))),
        ],
        div(".grid.four")[chances] if chances else unlikely,
    ]


def boost_dialog(ui: UI[State], who: str) -> Dialog:
    pc, var = ui.state.get(who), ui.var("story/boost", 3)
    title, dice = ui.t("コラプスブースト", "Collapse boost"), min(max(var.value, 1), BOOST_LIMIT)
    numbers = choices(
        ui, ui.t("宣言する数", "How many dice"), {n: n for n in range(1, BOOST_LIMIT + 1)}, dice, var.set
    )
    roll = button(
        ui,
        ui.t("崩壊率 +{n}D10", "Collapse +{n}D10", n=dice),
        Boost(who, dice),
        look="primary",
        icon="dices",
        testid="roll",
    )
    return Dialog(title, [collapse_gauge(ui, pc), div(".boost")[numbers], _boost_outlook(ui, pc, dice)], roll)


def _linkages_dialog(ui: UI[State], who: str) -> Dialog:
    pc = ui.state.get(who)
    if not ui.plays(who):
        return Dialog(
            pc_name(ui, pc), [passage(ui, each.name or "—", linkage_detail(ui, each)) for each in pc.linkages]
        )
    rows = [
        button(
            ui,
            each.name or "—",
            ui.opens(_linkage_dialog, who, each.id),
            look="row",
            icon="unlink" if each.broken else "pencil",
            detail=linkage_detail(ui, each),
            refusal=ui.refusal(Link(who, "?", "", each.id)),
            explain=False,
        )
        for each in pc.linkages
    ]
    gain = button(
        ui,
        ui.t("新しく取得する", "Gain a linkage"),
        ui.opens(_linkage_dialog, who, ""),
        look="primary",
        icon="plus",
        refusal=ui.refusal(Link(who, "?")),
    )
    return Dialog(ui.t("{who}のリンケージ", "{who}’s linkages", who=pc.title), div(".list")[rows], gain)


def _linkage_dialog(ui: UI[State], who: str, linkage: str) -> Dialog:
    old: Linkage = read(ui.state.get(who), ("linkages", linkage)) if linkage else Linkage()
    form = draft(ui, f"story/linkage/{who}/{linkage}", old)
    verb = ui.t("書き換える", "Rewrite it") if linkage else ui.t("取得する", "Gain it")
    done = form.submit(verb, Link(who, form.value.name, form.value.text, linkage))
    return Dialog(ui.t("リンケージ", "Linkage"), form.fields("name", "text"), done)
