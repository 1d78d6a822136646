"""The board of a phase in play: the round, who can still act, and a card for each item."""

from fractions import Fraction
from functools import lru_cache
from html import escape

from markupsafe import Markup

from takumori.base.text import Language, Param, Text, render
from takumori.engine.character import Character
from takumori.engine.edits import Edit
from takumori.systems.investigation.actions import DeclineExtra, Pass, support_skills_left
from takumori.systems.investigation.board import Board, find_board
from takumori.systems.investigation.chances import best_first
from takumori.systems.investigation.flow import EndPhase, EndRound
from takumori.systems.investigation.scenario import Item, Scene
from takumori.systems.investigation.state import State
from takumori.systems.investigation.wording import conditions, restrictions, support_text
from takumori_ui.context import UI
from takumori_ui.markup import Node, div, h2, p, span
from takumori_ui.page import Page
from takumori_ui.systems.investigation import acting, between, offers, rulings, scenes
from takumori_ui.systems.investigation.common import round_count, skill_names
from takumori_ui.systems.investigation.edition import widgets_of
from takumori_ui.widgets.basics import Look, badge, button, callout, card, dotted, icon, icon_button, percent

_NEW = Text("新着", "New")
_RANK = Text("ランク 残り{left}/{rank}", "Rank {left}/{rank} left")


def page(ui: UI[State]) -> Page:
    board = find_board(ui.state)
    waits = (cards := offers.offer_cards(ui)) and div(
        ".stack.narrow", data_reveal=f"offers {len(ui.state.session.progress.offers)}"
    )[cards]
    if board is None or board.run.ended:
        made = between.page(ui, board)
        return made._replace(body=[waits, made.body, div(".grid.two.narrow")[widgets_of(ui).party_calls(ui)]])
    actor = acting.actor_of(ui, board)
    if board.playing:
        body = [
            div(".stack.narrow")[
                _round_bar(ui, board), scenes.stage(ui, board, board.playing), _secrets(ui, board)
            ]
        ]
    else:
        side = div(".stack")[_round_bar(ui, board), _party(ui, board, actor), scenes.offers(ui, board)]
        items = div(".stack")[
            _items(ui, board, actor),
            _found(ui, board),
            div(".grid.two")[widgets_of(ui).party_calls(ui)],
            _secrets(ui, board),
        ]
        body = [div(".board")[side, items]]
    dock = [each for each in _dock(ui, board, actor) if each]
    return Page(ui.say(board.phase.title), [waits, body], dock)


def _round_bar(ui: UI[State], board: Board) -> Node:
    run = board.run
    count = round_count(ui, board)
    about = dotted(ui.say(board.phase.title), run.time)
    # A new round or a scene is brought into view, wherever the list of items was scrolled to.
    stage = f"{run.passed} {board.playing is not None}"
    return div(".round-bar", data_reveal=stage)[
        div[
            h2(data_testid="round")[ui.t("時間切れ", "Time is up") if run.time_is_up else count],
            span(".hint")[about],
        ],
        ui.gm
        and icon_button(
            ui,
            "sliders-horizontal",
            ui.t("フェイズの操作", "Phase controls"),
            ui.opens(rulings.phase_dialog),
            look="plain",
        ),
    ]


def _party(ui: UI[State], board: Board, actor: Character | None) -> Node:
    """A tap picks someone who is ready; on anyone else it opens what they carry."""

    def tile(character: Character) -> Node:
        who, picked = character.id, character is actor
        ready = board.why_not_act(who, investigating=True) is None
        if board.run.extra == who:
            mark, status = "sparkles", ui.t("追加判定", "Extra roll")
        elif not character.standing:
            mark, status = "circle-slash", ui.t("行動不能", "Down")
        elif who in board.run.acted or board.run.time_is_up:
            mark, status = "check", ui.t("行動済み", "Acted")
        else:
            mark, status = "circle-dot", ui.t("未行動", "Ready")
        support, vitals = len(board.supporters(who)), ui.state.edition.vitals(character)
        picks = ready and not picked and actor is not None and ui.allows(Pass(who))
        action = acting.pick(ui, board, who) if picks else ui.opens(acting.person_dialog, who)
        left = ""
        if board.run.extra != who and character.standing:
            left = ui.t("支援残り{n}", "Supports: {n}", n=len(support_skills_left(board, who)))
        insane = vitals.temporary_insanity or vitals.indefinite_insanity
        marks = badge(ui.t("狂気", "Insane"), "mad", icon="brain") if insane else ""
        marks += badge(ui.say(support_text(ui.state, support)), "good") if support else ""
        return Markup(
            f'<button type="button" class="button actor{"" if ready else " spent"}" data-tap="{ui.tap(action)}" '
            f'data-pc="{escape(who)}" aria-pressed="{"true" if picked else "false"}">'
            f"<b>{escape(ui.say(character.title))}</b> "
            f'<small>{icon(mark)}{status}</small> <small class="left">{left}</small>'
            f'<span class="marks">{marks}</span></button>'
        )

    tiles = [tile(character) for character in board.party.values()]
    return div(".actors", role="group", aria_label=ui.t("探索者", "Investigators"))[tiles]


def _items(ui: UI[State], board: Board, actor: Character | None) -> Node:
    if not (pending := board.pending()):
        return callout(ui.t("いま調べられる項目はありません。", "There is nothing to investigate now."))

    def cards() -> Markup:
        return Markup("".join([_item_card(ui, board, item, actor) for item in pending]))

    made = ui.memo("phase/items", (ui.state, actor), cards)
    return div(".leads", role="group", aria_label=ui.t("調査項目", "Items"))[made]


def _item_card(ui: UI[State], board: Board, item: Item, actor: Character | None) -> str:
    """Written as a string from cached halves, since a board may hold dozens."""
    limits = tuple(restrictions(ui.state, item))
    left, new = board.remaining(item), board.is_new(item)
    about = dotted(item.category, skill_names(ui, item))
    label = _label(ui.language, item.title, about, left, item.rank, limits, new)
    end: str = ""
    if actor and board.restriction(actor.id, item):
        end = icon("lock")
    elif actor and (chances := best_first(board, actor, item)):
        end = _odds(ui.language, ui.state.skills.label(chances[0].skill), ui.state.edition.odds(chances[0]))
    key = ui.tap(ui.opens(acting.item_dialog, item.id))
    # With an id, opening one item does not rewrite every card below it.
    attributes = f'id="lead-{escape(item.id)}" type="button" class="button row lead-card" data-tap="{key}"'
    return f"<button {attributes}>{label} {end}</button>"


@lru_cache(maxsize=256)
def _label(
    language: Language,
    name: Param,
    about: str,
    left: int,
    rank: int,
    limits: tuple[Param, ...],
    new: bool,
) -> str:
    badges = [badge(_NEW.render(language), "good", icon="sparkles")] if new else []
    if rank > 1:
        badges.append(badge(_RANK(left=left, rank=rank).render(language), "accent"))
    badges += [badge(render(each, language), "warn") for each in limits]
    words = escape(render(name, language)), escape(about), " ".join(badges)
    return '<span class="label"><span>{0}</span> <small>{2} {1}</small></span>'.format(*words)


@lru_cache(maxsize=1024)
def _odds(language: Language, skill: Param, odds: Fraction) -> str:
    name = escape(render(skill, language))
    return f'<span class="chance">{percent(odds)} <small>{name}</small></span>'


def _found(ui: UI[State], board: Board) -> Node:
    rows = [
        button(ui, item.title, ui.opens(acting.item_dialog, item.id), look="chip", icon="check")
        for item in board.found()
    ]
    return rows and card(ui.t("調査済み", "Opened"), div(".chips")[rows])


def _secrets(ui: UI[State], board: Board) -> Node:
    """In a player's view there are none."""
    hidden: list[Item | Scene] = [item for item in board.phase.items if not board.is_shown(item)]
    hidden += board.scenes("locked")

    def row(thing: Item | Scene) -> Node:
        dialog, mark = (
            (rulings.item_dialog, "eye-off")
            if isinstance(thing, Item)
            else (rulings.scene_dialog, "clapperboard")
        )
        detail = tuple(conditions(board.phase, thing))
        return button(ui, thing.title, ui.opens(dialog, thing.id), look="row", icon=mark, detail=detail)

    def rows() -> Node:
        return [row(thing) for thing in hidden]

    title = ui.t("非公開（KPのみ）", "Hidden (KP only)")
    return bool(hidden) and card(title, div(".list")[ui.memo("phase/hidden", (board.phase, hidden), rows)])


def _drama_button(ui: UI[State], text: str) -> Node:
    opens = ui.opens(acting.drama_dialog)
    return button(
        ui, text, opens, look="primary", detail=ui.t("情報を読み上げる", "Read it out"), testid="drama"
    )


def _scene_button(ui: UI[State], scene: Scene, look: Look, testid: str = "") -> Node:
    text = ui.t("シーン「{name}」へ", "Play “{name}”", name=scene.title)
    return scenes.start_button(ui, scene, text, look, testid=testid)


def _closing(ui: UI[State], board: Board, look: Look) -> list[Node]:
    """A scene that is still open is often the climax, and the phase's end would lose it."""
    end = ui.t("フェイズを終える", "End the phase")
    if waiting := board.scenes("open"):
        return [button(ui, end, EndPhase()), _scene_button(ui, waiting[0], look)]
    longer = Edit((*rulings.RUN, "limit"), board.run.passed + 1)
    return [
        board.run.time_is_up and button(ui, ui.t("1ラウンド延長", "One more round"), longer, explain=False),
        button(ui, end, EndPhase(), look=look, icon="flag"),
    ]


def _dock(ui: UI[State], board: Board, actor: Character | None) -> list[Node]:
    run = board.run
    if board.armed():
        return [_drama_button(ui, ui.t("トラップへ", "To the trap"))]
    if board.playing:
        return scenes.dock(ui, board, board.playing)
    told = [board.items[item] for item in run.drama if item in board.items]
    look: Look = "plain" if told else "primary"
    steps: list[Node] = [bool(told) and _drama_button(ui, ui.t("ドラマシーンへ", "Drama scene"))]
    if run.extra and actor:
        prompt = ui.t("{who}の追加判定：項目を選ぶ", "{who}’s extra roll: pick an item", who=actor.title)
        return [
            *steps,
            div(".spread", data_testid="extra")[
                p(".prompt")[icon("sparkles"), prompt],
                button(ui, ui.t("見送る", "Decline"), DeclineExtra(run.extra)),
            ],
        ]
    if board.due:
        return [*steps, _scene_button(ui, board.due, look, "forced")]
    if actor is None and (last := board.party.get(run.acted[-1]) if run.acted else None):
        steps.append(widgets_of(ui).decision(ui, last))
    if ui.gm and (run.time_is_up or board.is_complete()):
        return [*steps, *_closing(ui, board, look)]
    if actor is None or not board.pending():
        steps.append(button(ui, ui.t("ラウンドを終える", "End the round"), EndRound(), look=look))
    if actor is None or not ui.allows(Pass(actor.id)):
        return steps
    return [
        button(
            ui,
            ui.t("支援", "Support"),
            acting.opens_for(ui, acting.support_dialog, actor.id),
            detail=actor.title,
            refusal=ui.cut_off,
        ),
        button(
            ui,
            ui.t("その他", "Other"),
            acting.opens_for(ui, acting.other_dialog, actor.id),
            detail=actor.title,
            refusal=ui.cut_off,
        ),
        button(ui, ui.t("パス", "Pass"), Pass(actor.id), detail=actor.title),
        *steps,
    ]
