"""Giving commands from the seat, and waiting for the faces of real dice."""

from collections.abc import Callable
from os import urandom

from takumori.base.errors import Error
from takumori.base.records import replace
from takumori.base.text import Text
from takumori.engine.commands import AnyCommand
from takumori.table.seat import NeedsDice, Order, Outcome, Refused
from takumori_ui.device.drafts import LASTING, Drafts
from takumori_ui.device.feedback import Feedback, Notice
from takumori_ui.device.preferences import PreferenceStore
from takumori_ui.device.prompt import Prompt, write_prompt
from takumori_ui.device.seating import Seating
from takumori_ui.device.tables import Tables

_FACES_SENT = Text("出目を送っています。少し待ってください。", "The faces are on their way. Wait a moment.")
_PLAYED = Text("先ほどの操作は、実行されました。", "Your earlier action was played.")


class Orders:
    def __init__(
        self,
        seating: Seating,
        tables: Tables,
        preferences: PreferenceStore,
        drafts: Drafts,
        feedback: Feedback,
    ) -> None:
        self._seating, self._tables = seating, tables
        self._preferences, self._drafts, self._feedback = preferences, drafts, feedback
        self.made: tuple[str, ...] = ()
        """The ids of what the last action added."""
        self.if_refused: Callable[[Text | None], object] | None = None
        """Set around a `do` by whoever must hear of a refusal, even after the tap. None takes it back."""

    def do(self, command: AnyCommand, then: Callable[[], object] | None = None) -> None:
        """Play a command, and call `then` once it has happened. With real dice, that is later."""
        self._give(Order(urandom(6).hex(), 0, command, real_dice=self._preferences.current.real_dice), then)

    def answer(self, faces: tuple[int, ...], *, ask: bool = True) -> None:
        """Give the waiting command all its faces so far. Unless it is to `ask`, the app rolls the rest."""
        prompt, remote = self._feedback.prompt, self._seating.remote
        if prompt is None:
            return
        if remote and remote.waiting:  # A second last face would play the command twice.
            raise Error(_FACES_SENT)
        if remote and ask and (further := prompt.short_of_the_need(faces)):
            self.ask(further)
        else:
            self._give(replace(prompt.order, faces=faces, real_dice=ask), prompt.then, prompt)

    def ask(self, prompt: Prompt | None) -> None:
        if self._seating.remote and prompt is None:
            self._seating.remote.withdraw()
        self._feedback.prompt = prompt
        self._drafts.set(f"{self._seating.drafts_prefix}prompt", prompt and write_prompt(prompt))

    def resend(self) -> None:
        """The faces that were on their way to a distant table when the page was closed."""
        if (prompt := self._feedback.prompt) and prompt.sent:
            self._give(prompt.sent, prompt.then, prompt)

    def _give(self, order: Order, then: Callable[[], object] | None, prompt: Prompt | None = None) -> None:
        seating, feedback, remote = self._seating, self._feedback, self._seating.remote
        if not remote:
            self._tables.catch_up()
        era = seating.seat.view.era
        order, if_refused, was_refused = (
            replace(order, revision=seating.seat.revision),
            self.if_refused,
            False,
        )

        def reply(outcome: Outcome, *, alone: bool = False) -> None:
            nonlocal was_refused
            own = feedback.prompt if feedback.prompt and feedback.prompt.order.id == order.id else None
            if isinstance(outcome, Refused):
                was_refused = True
                if own:
                    self.ask(own._replace(sent=None))
                if if_refused:
                    if_refused(outcome.reason.text)
                raise Error(outcome.reason.text)
            if was_refused:  # Only for the time being, as it has turned out.
                feedback.notice = None if isinstance(outcome, NeedsDice) else Notice(_PLAYED)
                if if_refused:
                    if_refused(None)
            if isinstance(outcome, NeedsDice):
                self.ask(Prompt(order, outcome, then=then, alone=alone))
                return
            if own or not remote:
                self.ask(None)
            if not remote and seating.seat.view.era > era:
                # The last scenario's stay, for an undo. The new number may be that of one that was undone.
                for old in (era - 1, era + 1):
                    self._drafts.forget(f"{seating.drafts_prefix}{LASTING}{old}/")
            self.made, entry = outcome.made, outcome.entry
            if outcome.changed:
                feedback.result = feedback.own_result = entry if entry and not entry.minor else None
            if then:
                then()

        if (
            remote
            and (not prompt or prompt.alone)
            and (rolled := remote.give_alone(order, self._tables.dice))
        ):
            reply(rolled, alone=True)
            return
        seating.seat.give(order, reply)
        if remote and prompt and order.faces:
            self.ask(prompt._replace(sent=order))
