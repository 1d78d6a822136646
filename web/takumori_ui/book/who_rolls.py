"""The bar that asks who makes a check, or takes an effect, that was tapped in the GM's text."""

from functools import partial
from typing import Any

from takumori.base.records import replace
from takumori.base.text import Param, Text
from takumori.engine.character import Character
from takumori.engine.roll_calls import CallRoll
from takumori.engine.rolling import RollLine
from takumori.engine.world import Missing
from takumori.scenario.inline_rolls import RollInline
from takumori.scenario.latest_check import latest_check
from takumori_ui.context import UI, Var
from takumori_ui.games import screens_of
from takumori_ui.markup import Node, b, div, option, select
from takumori_ui.widgets.basics import button, hint, icon_button

CHOICES = "book/roll/"
"""Starts the key of each choice in the bar. They last until other words are tapped."""

_IN_A_LIST = 42
"""Bytes of a label that the closed list can show at 360 px. A longer one is repeated under it."""
_DONE = Text(
    "この人は済んでいます。もう一度なら、本文をタップし直してください。",
    "That is done. To do it again, tap the words again.",
)


def tapped_roll(ui: UI[Any]) -> Var:
    """The place of the last roll that was tapped and, while it waits for somebody, its text and heading."""
    return ui.var("book/cue", [])


def secret_rolls(ui: UI[Any]) -> Var:
    return ui.var("book/secret", False)


class _Bar:
    def __init__(self, ui: UI[Any], place: str, text: str, heading: str) -> None:
        self.ui = ui
        self.way, self.ticked = ui.var(f"{CHOICES}way", 0), ui.var(f"{CHOICES}ticked", [])
        at, secret = int(place.rpartition("/")[2]), secret_rolls(ui).value
        self.roll = RollInline(text, (), secret, heading, at, self.way.value)
        recent = ui.recent_entries()
        self.ask, self.latest = self.roll.ask(ui.state), latest_check(recent, ui.state)
        self.party = [pc for pc in ui.state.pcs if pc.is_open and not pc.gone]
        # By the log entry that did it, so that an undo frees them again.
        self.done = ui.var(f"{CHOICES}done", [])
        undone = {str(entry.number) for entry in recent if entry.undone}
        done = {
            who
            for number, _, who in (each.partition(" ") for each in self.done.value)
            if number not in undone
        }
        self.left = tuple(pc.id for pc in self.party if pc.id not in done)
        self.chosen = tuple(who for who in self.left if who in self.ticked.value)

    def head(self) -> Node:
        ui, inline, ways = self.ui, self.roll.inline(self.ui.state), self.roll.ways(self.ui.state)
        secret, name = secret_rolls(ui), ui.t("シークレットで振る", "Roll in secret")
        label = ui.say(self.ask.label or self.roll.words[inline.start : inline.end])
        title: Node = b[label]
        if len(ways) > 1:
            change = ui.on(lambda value: self.way.put(int(value)))
            title = select(aria_label=ui.t("振り方", "How to roll"), data_change=change)[
                [
                    option(value=str(at), selected=at == self.way.value)[ui.say(each.label)]
                    for at, each in enumerate(ways)
                ]
            ]
        shown = ui.t("シークレット", "Secret") * secret.value
        return [
            div(".who-head")[
                title,
                button(
                    ui,
                    shown,
                    secret.set(not secret.value),
                    icon="eye-off",
                    look="chip",
                    pressed=secret.value,
                    name=name,
                ),
                icon_button(ui, "x", ui.t("振るのをやめる", "Put the roll away"), self._finish),
            ],
            len(ways) > 1 and len(label.encode()) > _IN_A_LIST and b[label],
            ways[0].caveat and hint(ui.say(ways[0].caveat)),
        ]

    def group(self, name: Param, who: tuple[str, ...], testid: str, detail: Param = "") -> Node:
        """The bar then goes, so that a stray tap costs nobody twice."""
        ui, who = self.ui, tuple(each for each in who if each in self.left)
        if not who:
            return None
        command, chance = replace(self.roll, who=who), self.ask.chance(ui.state, who)
        if chance is not None and len(who) > 1:  # Under "Everyone" alone, it would read as all succeeding.
            detail = detail or ui.t("誰かが成功", "anyone succeeds")
        with ui.afterwards(self._finish):
            return button(
                ui, name, command, look="chip", detail=detail, chance=chance, explain=False, testid=testid
            )

    def groups(self) -> Node:
        ui, latest, chosen = self.ui, self.latest, self.chosen
        if chosen:
            chips = [self.group(ui.t("選んだ{n}人", "The {n} chosen", n=len(chosen)), chosen, "who-chosen")]
        else:
            everyone = (
                ui.t("全員", "Everyone")
                if len(self.left) == len(self.party)
                else ui.t("残り全員", "The rest")
            )
            chips = [
                len(self.party) > 1 and self.group(everyone, self.left, "who-all"),
                self.group(ui.t("失敗した人", "Who failed"), latest.failed, "who-failed", latest.name),
                self.group(ui.t("成功した人", "Who passed"), latest.passed, "who-passed", latest.name),
            ]
        if self.ask.call and self.left and not self.roll.secret:
            with ui.afterwards(self._called):
                call = self.ask.call(chosen or self.left)
                chips.append(
                    button(ui, ui.t("各自に求める", "Ask each player"), call, look="chip", explain=False)
                )
        if self.ask.dice and not chosen:
            with ui.afterwards(self._finish):
                alone = RollLine(self.ask.dice, secret=self.roll.secret)
                chips.append(button(ui, ui.t("振るだけ", "Just roll"), alone, look="chip"))
        return div(".who-groups")[chips]

    def one(self, pc: Character) -> Node:
        """Once somebody is ticked, a name ticks too: a near miss must not roll."""
        ui, done, tick = self.ui, pc.id not in self.left, self.ticked.flip(pc.id)
        chance = self.ask.chance(ui.state, (pc.id,))
        # Beside a chance, it would read as the chance to fail.
        verdict = ui.t("失敗", "failure") if pc.id in self.latest.failed and chance is None else ""
        with ui.afterwards(partial(self._did, pc.id)):
            name = button(
                ui,
                pc.title,
                tick if self.chosen else replace(self.roll, who=(pc.id,)),
                look="chip",
                detail=ui.t("済", "done") if done else verdict,
                chance=chance,
                refusal=_DONE if done else None,
                explain=False,
                testid=f"who-{pc.id}",
            )
        box = len(self.party) > 2 and button(
            ui,
            "",
            tick,
            icon="check",
            look="chip",
            pressed=pc.id in self.chosen,
            refusal=_DONE if done else None,
            explain=False,
            name=ui.t("{who}を選ぶ", "Choose {who}", who=pc.title),
            testid=f"tick-{pc.id}",
        )
        return div(".who-pc")[name, box]

    def _finish(self) -> None:
        tapped_roll(self.ui).put(tapped_roll(self.ui).value[:1])

    def _called(self) -> None:
        self._finish()
        self.ui.close()

    def _did(self, who: str) -> None:
        self.done.put([*self.done.value, f"{next(self.ui.entries()).number} {who}"])
        if self.left == (who,):
            self._finish()


def who_rolls(ui: UI[Any]) -> Node:
    """It lies under the text, which so keeps its place."""
    if len(tapped := tapped_roll(ui).value) != 3:
        return None
    try:
        bar = _Bar(ui, *tapped)
    except Missing:  # Another release read the words otherwise.
        return None
    pcs = div(class_="who-pcs many" if len(bar.party) > 4 else "who-pcs")[[bar.one(pc) for pc in bar.party]]
    called = bar.ask.call and bar.ask.call(bar.left)
    screens = screens_of(ui.game.id)
    switches = (
        screens.switches(ui, called.call)
        if isinstance(called, CallRoll)
        else screens.switches_of(ui, bar.ask.commands(ui.state, bar.left, False))
    )
    return div(".who-rolls", data_testid="who-rolls")[
        bar.head(),
        switches and div(".who-switches")[switches],
        bar.groups(),
        pcs if bar.party else hint(ui.t("PCがいません。", "There are no PCs.")),
    ]
