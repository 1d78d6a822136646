"""A table's head: the one value whose writing commits an action. It holds state, undo and recent log."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

from takumori.base.errors import Error
from takumori.base.records import record
from takumori.engine.game import load_game
from takumori.engine.world import Serial
from takumori.saves.chains import Chains, LinkChain, ReadLink, chain_of
from takumori.saves.codec import decode, encode
from takumori.saves.documents import VERSION, Document, check_envelope, dump, parse_json, seal, unseal
from takumori.saves.pages import page_numbers
from takumori.saves.patches import along_anew, diff, states_along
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
    state: Any
    """As it is stored, like `nearer`."""
    nearer: Any = None
    """The state that the patch in `text` starts from."""
    text: str = ""
    """Blank until it is first written, since an older head may have had its scenario inside."""
    chain: LinkChain = ()


class Written(NamedTuple):
    text: str
    links: Mapping[str, str]
    """Those that it names. They must be stored before it."""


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
        self._chains = Chains()
        self._chain: LinkChain = ()
        """That of the last state."""
        self._reached: set[LinkChain] = set()
        self.links: Mapping[str, str] = {}
        """Those of the head that was last read or written, with all its undo."""

    def write(self, table: Table, time: int, *, undo: bool = True, apart: bool = True) -> Written:
        """Without `undo`, the scenario need not be `apart`."""
        stored = self._chains.stored(whole := encode(table.state), self._chain)
        known, self._steps = self._steps, {}
        past, future = (self._write_stack(stack, stored, known) for stack in (table.past, table.future))
        chain = self._chain = chain_of(stored)
        if (reached := {chain, *(step.chain for step in self._steps.values())}) != self._reached:
            self._chains.keep(reached)
            self._reached, self.links = reached, dict(self._chains.links)
        pieces = self._pieces = _Pieces(self._pieces)
        state = pieces.dump(stored if apart else whole, depth=2)
        log = pieces.dump([encode(entry) for entry in table.log.recent], depth=1)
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
        links = self.links if undo else {key: self.links[key] for key in chain if apart}
        return Written(f'{dump(document)[:-1]},"state":{state},"log":{log},{stacks}}}', links)

    def read(self, table_id: str, text: str, page: Callable[[int], PageLoader], link: ReadLink) -> Table:
        document = check_envelope(parse_json(text), "table")
        if document["version"] < VERSION:
            document = self._with_scenarios(document, link)
        head = decode(unseal(document, "table"), Head)
        game = load_game(head.game)
        state, self._chain = self._chains.decoded(head.state, game.state, link), chain_of(head.state)
        log = Log(
            decode(head.log, tuple[LogEntry, ...], "log"), tuple(map(page, head.pages)), head.last_number
        )
        past, future = (
            self._read_stack(each, head.state, game.state, link) for each in (head.past, head.future)
        )
        self.links = dict(self._chains.links)
        return Table(table_id, head.name, game, state, log, past, future, head.issued, receipts=head.receipts)

    def _with_scenarios(self, head: Document, link: ReadLink) -> Document:
        """A migration is given whole states."""
        whole = partial(Chains().whole, read=link)
        if "state" not in head:
            return head
        stacks = {
            name: along_anew(head[name], head["state"], whole) for name in ("past", "future") if name in head
        }
        return head | stacks | {"state": whole(head["state"])}

    def _write_stack(self, stack: tuple[UndoStep, ...], nearer: Any, known: dict[int, _Step]) -> str:
        texts = []
        for moment in reversed(stack):
            step = known.get(id(moment)) or _Step(moment, encode(moment.recall()))
            if not step.text:
                state = (
                    step.state if chain_of(step.state) else self._chains.stored(step.state, chain_of(nearer))
                )
                step = step._replace(state=state, chain=chain_of(state))
            if step.nearer is not nearer:
                fits = step.text and step.nearer == nearer
                text = step.text if fits else dump([moment.number, diff(nearer, step.state)])
                step = step._replace(nearer=nearer, text=text)
            self._steps[id(moment)], nearer = step, step.state
            texts.append(step.text)
        return ",".join(reversed(texts))

    def _read_stack(self, steps: Any, state: Any, kind: type, link: ReadLink) -> tuple[UndoStep, ...]:
        moments, links = [], dict[str, str]()
        with suppress(Error):  # An earlier scenario that is lost only shortens the history.
            for number, _, raw in states_along(steps, state):
                self._chains.fetch(raw, link)
                moments.append(
                    moment := UndoStep(number, partial(self._chains.decoded, raw, kind, links.get))
                )
                self._steps[id(moment)] = _Step(moment, raw)
        links |= self._chains.links  # The steps' own, since this codec may go on to another table.
        return tuple(reversed(moments))
