"""The rolls that the GM has called for, at the top of every screen until they are made."""

from typing import Any

from takumori.base.records import replace
from takumori.engine.roll_calls import AnswerCall, AnswerForAll, DropCall, answer_to
from takumori.engine.world import RollCall
from takumori_ui.context import UI
from takumori_ui.games import screens_of
from takumori_ui.markup import Node, b, div
from takumori_ui.widgets.basics import Look, button, choices, folded, hint, icon_button, switch


def each_rolls(ui: UI[Any]) -> tuple[bool, Node]:
    """Whether the GM leaves a roll to the players, and the switch for it. It starts on while seats are out."""
    chosen = ui.var("calls/each")
    seated = ui.live.connected
    on = ui.gm and (chosen.value == "on" if chosen.value else seated)
    text = ui.t("プレイヤーが各自で振る", "Players roll their own")
    return on, ui.gm and switch(ui, text, on, lambda now: chosen.put("on" if now else "off"))


def call_cards(ui: UI[Any]) -> Node:
    return [_card(ui, call) for call in ui.state.open_calls]


def _answer(ui: UI[Any], call: RollCall, who: str, look: Look) -> Node:
    """The button, and the chips for what the roller may add to it."""
    once, name = ui.once(f"calls/{who}", call.id), ui.state.get(who).title
    options, picked = answer_to(ui.state, call, who).options, once.var("option")
    option = picked.value if picked.value in options and look == "primary" else ""
    command: AnswerCall[Any] = AnswerCall(who, call.id, option)
    chance = None if ui.refusal(command) else command.answer(ui.state).chance()
    if look == "chip":
        return button(ui, name, command, look=look, chance=chance, testid="answer-call")
    text = ui.t("{who}が振る", "Roll for {who}", who=name)
    return [
        bool(options)
        and choices(
            ui, text, options, option, lambda key: picked.set("" if key == option else key), look="chips"
        ),
        button(ui, text, command, look=look, icon="dices", chance=chance, testid="answer-call"),
    ]


def _aided(ui: UI[Any], call: RollCall, who: str) -> list[Node]:
    """For a phone that rolls for several: each thing that this one may add, as a roll of its own."""
    rows = []
    for option, detail in answer_to(ui.state, call, who).options.items():
        command: AnswerCall[Any] = AnswerCall(who, call.id, option)
        chance = None if ui.refusal(command) else command.answer(ui.state).chance()
        rows.append(button(ui, ui.state.get(who).title, command, look="row", detail=detail, chance=chance))
    return rows


def _card(ui: UI[Any], call: RollCall) -> Node:
    state = ui.state
    own = [who for who in call.waiting if ui.plays(who)]
    if not own:
        return None
    answers = [answer_to(state, call, who) for who in own]
    roomy = len(own) == 1 or (not ui.gm and any(answer.options for answer in answers))
    buttons = [_answer(ui, call, who, "primary" if roomy else "chip") for who in own]
    rest = len(own) > 1 and button(
        ui, ui.t("残りを振る", "Roll the rest"), AnswerForAll(call.id), look="chip", icon="dices"
    )
    close = ui.gm and icon_button(ui, "x", ui.t("この判定を締め切る", "Close this check"), DropCall(call.id))
    aided = [] if roomy else [_aided(ui, call, who) for who in own]
    passed = tuple(state.get(who).title for who in call.passed)
    return div(".banner", data_testid="roll-call")[
        div(".spread")[
            b[ui.say(answers[0].label)],
            div(".row")[not roomy and rest, close],
        ],
        screens_of(ui.game.id).switches(ui, replace(call, waiting=tuple(own))),
        buttons if roomy else div(".grid.two")[buttons],
        any(aided) and folded(ui.t("ダイスを足して振る", "Roll with extra dice"), div(".list")[aided]),
        bool(passed) and hint(ui.t("成功：{who}", "Succeeded: {who}", who=passed)),
    ]
