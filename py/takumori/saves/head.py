"""A table's head: the one value whose writing commits an action. It holds state, undo and recent log."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from takumori.base.records import record
from takumori.engine.game import load_game
from takumori.engine.world import Serial
from takumori.saves.codec import decode, encode
from takumori.saves.documents import check_envelope, dump, parse_json, seal, unseal
from takumori.saves.pages import page_numbers
from takumori.saves.patches import diff, states_along
from takumori.table.log import Log, LogEntry, PageLoader
from takumori.table.receipts import Receipt
from takumori.table.table import Table, UndoStep


@record
class Head:
    takumori: str
    version: int
    name: str
    game: str
    saved: int
    state: Any
    log: Any
    last_number: int
    pages: tuple[int, ...]
    past: Any
    future: Any
    issued: tuple[Serial, ...] = ()
    receipts: tuple[Receipt, ...] = ()


class _Step(NamedTuple):
    moment: UndoStep
    """Held so that its identity stays taken."""
    text: str


class _Pieces:
    """Writes JSON, reusing the text of each part that is the very object that it was the last time."""

    def __init__(self, last: "_Pieces | None" = None) -> None:
        self._known = last._written if last else {}
        self._written: dict[int, tuple[object, str]] = {}

    def dump(self, raw: Any, depth: int) -> str:
        """The parts are those `depth` levels down."""
        if depth and type(raw) is list:
            return f"[{','.join([self.dump(item, depth - 1) for item in raw])}]"
        if depth and type(raw) is dict:
            members = [f"{self.dump(key, 0)}:{self.dump(item, depth - 1)}" for key, item in raw.items()]
            return f"{{{','.join(members)}}}"
        piece = self._written[id(raw)] = self._known.get(id(raw)) or (raw, dump(raw))
        return piece[1]


def read_head(text: str) -> Head:
    """Cheap enough for a list of tables: the game is not loaded, and nothing is migrated."""
    return decode(check_envelope(parse_json(text), "table"), Head)


class HeadCodec:
    """Remembers the JSON of each step of undo, log entry and part of the state: an action changes few."""

    def __init__(self) -> None:
        self._steps: dict[int, _Step] = {}
        self._pieces = _Pieces()

    def write(self, table: Table, time: int, *, undo: bool = True) -> str:
        pieces = self._pieces = _Pieces(self._pieces)
        state = pieces.dump(encode(table.state), depth=2)
        log = pieces.dump([encode(entry) for entry in table.log.recent], depth=1)
        known, self._steps = self._steps, {}
        past, future = (self._write_stack(stack, table.state, known) for stack in (table.past, table.future))
        document = seal(
            "table",
            name=table.name,
            game=table.game.id,
            saved=time,
            last_number=table.log.last_number,
            pages=page_numbers(table.log),
            **({"issued": encode(table.issued)} if table.issued else {}),
            **({"receipts": encode(table.receipts)} if table.receipts else {}),
        )
        stacks = f'"past":[{past if undo else ""}],"future":[{future if undo else ""}]'
        return f'{dump(document)[:-1]},"state":{state},"log":{log},{stacks}}}'

    def read(self, table_id: str, text: str, page: Callable[[int], PageLoader]) -> Table:
        head = decode(unseal(parse_json(text), "table"), Head)
        game = load_game(head.game)
        state = decode(head.state, game.state, "state")
        log = Log(
            decode(head.log, tuple[LogEntry, ...], "log"), tuple(map(page, head.pages)), head.last_number
        )
        past, future = (self._read_stack(stack, head.state, game.state) for stack in (head.past, head.future))
        return Table(table_id, head.name, game, state, log, past, future, head.issued, receipts=head.receipts)

    def _write_stack(self, stack: tuple[UndoStep, ...], state: object, known: dict[int, _Step]) -> str:
        for position, moment in enumerate(stack, 1):
            step = known.get(id(moment))
            if step is None:
                nearer = stack[position].recall() if position < len(stack) else state
                step = _Step(moment, dump([moment.number, diff(encode(nearer), encode(moment.recall()))]))
            self._steps[id(moment)] = step
        return ",".join(self._steps[id(moment)].text for moment in stack)

    def _read_stack(self, steps: Any, state: Any, kind: type) -> tuple[UndoStep, ...]:
        moments = []
        for number, patch, raw in states_along(steps, state):
            moments.append(moment := UndoStep(number, partial(decode, raw, kind)))
            self._steps[id(moment)] = _Step(moment, dump([number, patch]))
        return tuple(reversed(moments))
