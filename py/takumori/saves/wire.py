"""What passes between a seat and its table, as JSON values: orders, outcomes, views and log entries.

Views and entries are written as in a save. An order that waits for real dice is stored in this form too.
"""

from typing import Any

from takumori.base.errors import Error
from takumori.base.kinds import field_kinds
from takumori.base.records import record
from takumori.base.text import Text
from takumori.engine.commands import AnyCommand, Command, InnerCommand
from takumori.engine.game import load_game
from takumori.engine.world import W, World
from takumori.saves.codec import decode, encode
from takumori.table.log import LogEntry
from takumori.table.seat import Order, Outcome

FACE_LIMIT = 2_000

_UNKNOWN = Text("この操作は受け付けられません。", "The table does not know this command.")


@record
class _Order:
    id: str
    revision: int
    command: str
    fields: Any
    faces: tuple[int, ...] = ()
    real_dice: bool = False


@record
class _Inner:
    command: str
    fields: Any


def _fields(command: AnyCommand) -> dict[str, Any]:
    return {
        name: encode(_Inner(value.wire_name, _fields(value)) if isinstance(value, Command) else value)
        for name, value in vars(command).items()
    }


def write_order(order: Order) -> Any:
    fields = _fields(order.command)
    return encode(
        _Order(order.id, order.revision, order.command.wire_name, fields, order.faces, order.real_dice)
    )


def read_order(raw: object, state: World[Any]) -> Order:
    """The state gives the types that a command leaves open, such as that of an edit's value."""
    sent = decode(raw, _Order)
    if len(sent.faces) > FACE_LIMIT:
        raise Error(_UNKNOWN)
    return Order(sent.id, sent.revision, _command(sent, state), sent.faces, sent.real_dice)


def _command(sent: _Order | _Inner, state: World[Any]) -> AnyCommand:
    cls = load_game(state.game_id).commands.get(sent.command)
    if cls is None or type(sent.fields) is not dict or sent.fields.keys() != field_kinds(cls).keys():
        raise Error(_UNKNOWN)
    fields: dict[str, Any] = {}
    for name in field_kinds(cls):
        raw, kind = sent.fields[name], cls.kind_of(name, fields, state)
        fields[name] = (
            _command(decode(raw, _Inner), kind.state)
            if isinstance(kind, InnerCommand)
            else decode(raw, kind, name)
        )
    return cls(**fields)


def read_outcome(raw: object) -> Outcome:
    outcome: Outcome = decode(raw, Outcome)  # type: ignore[arg-type]
    return outcome


def read_view(raw: object, kind: type[W]) -> W:
    return decode(raw, kind, "view")


def read_entries(raw: object) -> tuple[LogEntry, ...]:
    return decode(raw, tuple[LogEntry, ...], "log")
