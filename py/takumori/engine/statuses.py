"""Status effects, and their expiry by round or scene."""

from collections.abc import Callable
from typing import Any

from takumori.base.records import record, replace
from takumori.base.text import Catalog, Text
from takumori.engine.character import Character, Status
from takumori.engine.commands import AnyCommand, Step
from takumori.engine.events import Contribution
from takumori.engine.features import Feature
from takumori.engine.world import Missing, W

_NO_NAME = Text("状態の名前を入力してください。", "Give the status a name.")


class T(Catalog, prefix="status"):
    gained = Text("{who}は「{status}」状態になった。", "{who} is now “{status}”.")
    lost = Text("{who}の「{status}」状態が解けた。", "{who} is no longer “{status}”.")


def status_parts(character: Character) -> tuple[Contribution, ...]:
    """What a character's statuses add to a check."""
    return tuple(
        Contribution(status.name, status.modifier) for status in character.statuses if status.modifier
    )


def add_status(state: W, step: Step, who: str, status: Status) -> W:
    """A status of the same name is renewed, not doubled."""
    character = state.get(who)
    step.log(T.gained, who=character, status=status.name)
    others = (other for other in character.statuses if other.name != status.name)
    return state.put(replace(character, statuses=(*others, status)))


def _age(state: W, step: Step, older: Callable[[Status], Status | None]) -> W:
    for character in state.characters:
        if character.statuses:
            aged = [(status, older(status)) for status in character.statuses]
            if lost := tuple(status.name for status, left in aged if left is None):
                step.log(T.lost, who=character, status=lost)
            state = state.put(replace(character, statuses=tuple(left for _, left in aged if left)))
    return state


def expire_round(state: W, step: Step) -> W:
    def older(status: Status) -> Status | None:
        if status.until != "rounds":
            return status
        return replace(status, rounds=status.rounds - 1) if status.rounds > 1 else None

    return _age(state, step, older)


def expire_scene(state: W, step: Step) -> W:
    """Rounds do not outlast their scene."""
    return _age(state, step, lambda status: status if status.until == "lasting" else None)


@record
class AddStatus(AnyCommand, wire_name="takumori.engine.statuses.AddStatus"):
    who: str
    status: Status

    def refusal(self, state: W) -> Text | None:
        return None if self.status.name else _NO_NAME

    def run(self, state: W, step: Step) -> W:
        return add_status(state, step, self.who, self.status)


@record
class RemoveStatus(AnyCommand, wire_name="takumori.engine.statuses.RemoveStatus"):
    who: str
    name: str

    def run(self, state: W, step: Step) -> W:
        character = state.get(self.who)
        kept = tuple(status for status in character.statuses if status.name != self.name)
        if kept == character.statuses:
            raise Missing
        step.log(T.lost, who=character, status=self.name)
        return state.put(replace(character, statuses=kept))


FEATURE = Feature[Any](commands=(AddStatus, RemoveStatus))
