"""Who knows what: the GM's grid, and one character's file."""

from functools import partial
from html import escape

from markupsafe import Markup

from takumori.engine.commands import Command
from takumori.games.cthulhufica.session.board import (
    handout_in_force,
    is_public,
    name_of,
    number_of,
    reverse_key,
    seated,
    seating,
)
from takumori.games.cthulhufica.session.knowledge import Forget, Grant, Share, exists
from takumori.games.cthulhufica.session.scenario import Key, Npc, Prize, Quest, key, kind_of
from takumori.games.cthulhufica.sheet.character import Burster
from takumori.games.cthulhufica.state import State
from takumori_ui.book.folder import dealt_cards
from takumori_ui.context import UI
from takumori_ui.games.cthulhufica.session.common import fact_title, icon_of, passage, pc_name, show_buttons
from takumori_ui.games.cthulhufica.session.dialogs import fact_dialog, secret_of, share_chips
from takumori_ui.games.cthulhufica.sheet.picker import collapse_gauge
from takumori_ui.markup import Node, div, small, table, tbody, th, thead, tr
from takumori_ui.page import Page
from takumori_ui.widgets.basics import badge, button, callout, card, empty, hint, icon, prose
from takumori_ui.widgets.pictures import illustration


def page(ui: UI[State]) -> Page:
    return Page(ui.t("秘密", "Secrets"), _for_gm(ui) if ui.gm else _file(ui))


def _sections(ui: UI[State]) -> dict[str, list[Key]]:
    state, scenario = ui.state, ui.state.session.scenario
    dealt = [handout for seat in seating(state) if (handout := scenario.handout(seat.handout))]
    return {
        ui.t("クエスト", "Quests"): [quest.key for quest in scenario.quests],
        ui.t("プライズ", "Prizes"): [prize.key for prize in scenario.prizes],
        ui.t("オープニング", "Openings"): [key("opening", h.id) for h in dealt if h.opening.secret],
        ui.t("Rハンドアウト", "Reverse handouts"): [key("reverse", h.id) for h in dealt if h.reverse],
        ui.t("居所", "Whereabouts"): [
            *(npc.key for npc in scenario.npcs),
            *(key("pc", pc.id) for pc in seated(state)),
        ],
    }


def _for_gm(ui: UI[State]) -> Node:
    pcs = seated(ui.state)
    if not pcs:
        return empty("users", ui.t("PCがいません。", "There are no PCs."))
    columns = [(pc.id, ui.say(pc.title)) for pc in pcs]
    head = tr[
        th(scope="col")[ui.t("秘密", "Secret")],
        [_heading(ui, number, pc) for number, pc in enumerate(pcs, 1)],
    ]
    groups = [
        tbody[
            tr[th(".group", scope="rowgroup", colspan=len(pcs) + 1)[name]],
            [_row(ui, fact, columns) for fact in facts],
        ]
        for name, facts in _sections(ui).items()
        if facts
    ]
    waiting = ui.state.session.progress.stage == "preplay"
    note = ui.t(
        "マスを押すと、そのPCに共有します（誰も知らなければ、判定なしで渡します）。もう一度押すと取り消せますが、そこから開示されたものは残ります。",
        "Tap a cell to share the secret with that PC or, if nobody knows it, to give it with no check. "
        "A second tap takes it back, but not what it unlocked.",
    )
    return [
        show_buttons(ui),
        waiting
        and callout(
            ui.t(
                "秘密を渡せるのは、セッションを始めてからです。",
                "Secrets can be given once the session has begun.",
            )
        ),
        div(".knowledge.crowded" if len(pcs) > 4 else ".knowledge")[table[thead[head], groups]],
        not waiting and hint(note),
    ]


def _heading(ui: UI[State], number: int, pc: Burster) -> Node:
    gone = ui.state.session.progress.has_gone(pc.id) and small[ui.t("退場", "Gone")]
    return th(scope="col")[f"PC{number} ", small[ui.say(pc.title)], gone]


def _row(ui: UI[State], fact: Key, columns: list[tuple[str, str]]) -> Node:
    state, progress = ui.state, ui.state.session.progress
    piece, name = state.session.scenario.find(fact), ui.say(name_of(state, fact))
    hidden = isinstance(piece, Quest | Npc) and piece.hidden and not is_public(state, piece)
    npcs = tuple(name_of(state, who) for who in progress.holders(fact) if ":" in who)
    inputs = (name, hidden, progress.holders(fact), progress.holder(fact), columns, npcs, progress.stage)
    return ui.memo(
        f"story fact {fact}", inputs, partial(_cells, ui, fact, columns, name, hidden, ui.say(npcs))
    )


def _cells(
    ui: UI[State], fact: Key, columns: list[tuple[str, str]], name: str, hidden: bool, npcs: str
) -> Markup:
    """Written as a string: six PCs and thirty quests make two hundred cells."""
    progress, cells = ui.state.session.progress, []
    holders = progress.holders(fact)
    for who, title in columns:
        known = who in holders
        mark = icon("gem" if progress.holder(fact) == who else "check") if known else ""
        give: Command[State] = Share("", fact, (who,)) if holders else Grant(who, fact)
        command = Forget(who, fact) if known else give
        if kind_of(fact) == "reverse" or fact == key("pc", who) or ui.refusal(command):
            cells.append(f'<td>{mark}<span class="sr-only">{"✓" if known else "—"}</span></td>')
            continue
        cells.append(
            f'<td><button type="button" data-tap="{ui.tap(command)}" aria-pressed="{str(known).lower()}" '
            f'aria-label="{escape(title)} × {escape(name)}">{mark}</button></td>'
        )
    opens = button(
        ui, name, ui.opens(fact_dialog, fact), look="quiet", icon="eye-off" if hidden else "", detail=npcs
    )
    return Markup(f'<tr><th scope="row">{opens}</th>{"".join(cells)}</tr>')


def _unnumbered(ui: UI[State], pc: Burster, title: str) -> str:
    """Scenarios call a handout "PC1 駅員", and the PC's name beside it has the number already."""
    return title.removeprefix(f"PC{number_of(ui.state, pc.id)} ")


def _handouts(ui: UI[State], pc: Burster) -> Node:
    handout = handout_in_force(ui.state, pc.id)
    if handout is None:
        return card(pc_name(ui, pc), collapse_gauge(ui, pc))
    reverse, revealed = handout.reverse, reverse_key(ui.state, pc.id) in ui.state.session.progress.shown
    front = card(
        f"{pc_name(ui, pc)} · {_unnumbered(ui, pc, ui.say(handout.title))}",
        illustration(ui, handout.picture, handout.title),
        prose(handout.text),
        passage(ui, ui.t("目的", "Purpose"), handout.purpose, mark="target"),
        passage(ui, ui.t("シナリオリンケージ", "Scenario linkage"), handout.linkage, mark="link"),
        collapse_gauge(ui, pc),
        tools=revealed and badge(ui.t("開示済み", "Revealed"), icon="flip-horizontal-2"),
        tone="accent",
    )
    back = bool(reverse) and card(
        ui.t("Rハンドアウト", "Reverse handout"),
        prose(reverse.text),
        passage(ui, ui.t("真の目的", "True purpose"), reverse.purpose, mark="target"),
        passage(ui, ui.t("真のシナリオリンケージ", "True scenario linkage"), reverse.linkage, mark="link"),
        hint(ui.t("開示したいときは、GMに伝えてください。", "Tell the GM when you want to reveal it.")),
        tools=badge(ui.t("秘密", "Secret"), "warn", icon="eye-off"),
        tone="warn",
    )
    return [front, back]


def _secret_card(ui: UI[State], fact: Key) -> Node:
    state = ui.state
    piece, held = state.session.scenario.find(fact), state.session.progress.holder(fact) == ui.viewer
    return card(
        ui.say(name_of(state, fact)) if held else fact_title(ui, fact),
        isinstance(piece, Prize) and hint(piece.text),
        prose(secret_of(ui, fact)),
        share_chips(ui, fact),
        tools=badge(ui.t("所持プライズ", "Your prize"), "accent", icon="gem")
        if held
        else icon(icon_of(fact)),
    )


def _file(ui: UI[State]) -> Node:
    state, pc = ui.state, ui.state.find(ui.viewer)
    own = reverse_key(state, ui.viewer)
    facts = [fact.key for fact in state.session.progress.facts if fact.key != own and exists(state, fact.key)]
    nothing = (
        ui.t("セッション中に得た秘密は、ここに並びます。", "Secrets that you learn in play appear here.")
        if pc
        else ui.t("全員に共有された秘密は、まだありません。", "No secret has been shared with all yet.")
    )
    return div(".columns")[
        div(".stack")[_handouts(ui, pc)] if pc and pc.is_pc else None,
        div(".stack")[
            [_secret_card(ui, fact) for fact in facts] or hint(nothing), dealt_cards(ui), _public(ui)
        ],
    ]


def _public(ui: UI[State]) -> Node:
    scenario = ui.state.session.scenario
    pieces: tuple[Quest | Npc, ...] = (*scenario.quests, *scenario.npcs)
    texts = [passage(ui, ui.say(piece.title), piece.text, mark=icon_of(piece.key)) for piece in pieces]
    return any(texts) and card(ui.t("クエストとNPC", "Quests and NPCs"), texts)
