"""A table's scenario, kept out of the head that every action rewrites.

A stored state has a *chain* in its place: the keys of write-once *links*, of which the first is a whole scenario
and each other a delta to the one before. So an edit adds one small link, and a step of undo only names a chain.
"""

from collections.abc import Callable, Collection
from hashlib import sha256
from typing import Any, TypeAlias

from takumori.base.errors import Error
from takumori.base.kinds import field_kinds
from takumori.base.records import replace
from takumori.base.text import Text
from takumori.saves.codec import decode
from takumori.saves.deltas import applied, delta
from takumori.saves.documents import Document, dump, parse_json
from takumori.saves.pages import packed, unpacked
from takumori.saves.pictures import names_in
from takumori.saves.storage import LOG_KEY

LinkChain: TypeAlias = tuple[str, ...]
ReadLink: TypeAlias = Callable[[str], str | None]

FIELD = "stored_scenario"
"""Of a stored state. It has the `chain`, and the `pictures` by name, for a sweep that reads only heads."""

SMALL = 8_000
"""Characters of JSON. A scenario with no document stays in the head up to this size."""
LONGEST_CHAIN = 48
"""Then the deltas are folded into one. Undo is shorter, and so never holds two such folds."""

_LOST = Text(
    "この卓のシナリオの保存データが、見つからないか壊れています。シナリオとその進行のほかは復元できます。",
    "This table’s stored scenario is missing or damaged. All but the scenario and its progress can be restored.",
)


class ScenarioLost(Error):
    def __init__(self) -> None:
        super().__init__(_LOST)


def link_place(table_id: str, key: str) -> str:
    return f"{LOG_KEY}{table_id}:scenario:{key}"


def chain_of(state: Any) -> LinkChain:
    """Of a stored state. It is empty if the scenario is in the state itself."""
    if not isinstance(state, dict) or FIELD not in state:
        return ()
    match state[FIELD]:
        case {"chain": [_, *_] as keys} if all(type(key) is str for key in keys):
            return tuple(keys)
    raise ScenarioLost


class Chains:
    """Takes scenarios out of encoded states and puts them back.

    It holds every link that the table's undo can reach, so undo works whatever the storage has let go of.
    """

    def __init__(self) -> None:
        self.links: dict[str, str] = {}
        self._known: dict[LinkChain, tuple[Document, Document]] = {}
        """Each scenario that was met, and its `FIELD`."""
        self._small: Document = {}
        """The last one that was left in its state."""
        self._records: dict[LinkChain, dict[str, Any]] = {}
        self._last_text: tuple[LinkChain, str] = (), ""

    def fetch(self, state: Any, read: ReadLink) -> None:
        """Take in the links of a stored state, still packed. Raises `Error` unless all are sound."""
        for key in chain_of(state):
            if key not in self.links:
                if _key_of(link := read(key) or "") != key:
                    raise ScenarioLost
                self.links[key] = link

    def keep(self, kept: Collection[LinkChain]) -> None:
        """Let go of all others."""
        self.links = {key: self.links[key] for chain in kept for key in chain}
        self._known = {chain: known for chain, known in self._known.items() if chain in kept}
        self._records = {chain: parts for chain, parts in self._records.items() if chain in kept}

    def stored(self, state: Any, like: LinkChain) -> Any:
        """An encoded state as a head has it. Its scenario is probably that of `like`, or an edit of it."""
        rest, scenario = _split(state)
        if not scenario or scenario == self._small:
            return state
        # What an action left alone is the very same objects, so these comparisons read no text.
        known = (each for each in (like, *self._known) if each in self._known)
        if chain := next((each for each in known if self._known[each][0] == scenario), ()):
            field = self._known[chain][1]
        elif not scenario.get("book", {}).get("chapters") and len(dump(scenario)) <= SMALL:
            self._small = scenario
            return state
        else:
            chain = self._linked(text := _as_text(scenario), like)
            self._last_text, pictures = (chain, text), sorted(names_in(scenario))
            field = {"chain": list(chain)} | ({"pictures": pictures} if pictures else {})
        self._known[chain] = scenario, field
        return rest | {FIELD: field}

    def whole(self, state: Any, read: ReadLink) -> Any:
        """A stored state as it was encoded."""
        if not chain_of(state):
            return state
        whole = _without(state, FIELD) | _without(scenario := self._scenario(state, read), "scenario")
        if "scenario" in scenario and isinstance(session := whole.get("session", {}), dict):
            whole["session"] = session | {"scenario": scenario["scenario"]}
        return whole

    def decoded(self, state: Any, kind: type, read: ReadLink) -> Any:
        """A stored state as records. States that name one chain share its records, which are made once."""
        if not (chain := chain_of(state)):
            return decode(state, kind, "state")
        rest: Any = decode(_without(state, FIELD), kind, "state")
        if chain not in self._records:
            kinds = {
                **field_kinds(kind),
                **(field_kinds(type(rest.session)) if hasattr(rest, "session") else {}),
            }
            if not (parts := self._scenario(state, read)).keys() <= kinds.keys():
                raise ScenarioLost
            self._records[chain] = {name: decode(raw, kinds[name], name) for name, raw in parts.items()}
        records = self._records[chain]
        if "scenario" in records:
            rest = replace(rest, session=replace(rest.session, scenario=records["scenario"]))
        return replace(rest, **_without(records, "scenario"))

    def _scenario(self, state: Any, read: ReadLink) -> Document:
        if (chain := chain_of(state)) not in self._known:
            self.fetch(state, read)
            self._known[chain] = _from_text(self._text(chain)), state[FIELD]
        return self._known[chain][0]

    def _linked(self, text: str, last: LinkChain) -> LinkChain:
        """A delta to the last scenario, or else to its first link, unless that is much like starting afresh."""
        for start in dict.fromkeys((last, last[:1]) if last else ()):
            if len(start) >= LONGEST_CHAIN:
                continue
            change = dump(delta(old := self._text(start), text))
            if len(change) > len(text) // 2 or len(old) > 2 * len(text):
                break
            if sum(len(self.links[key]) for key in start[1:]) <= max(len(self.links[start[0]]), SMALL):
                return (*start, self._added(change))
        return (self._added(text),)

    def _added(self, text: str) -> str:
        link = packed(text)
        self.links[key := _key_of(link)] = link
        return key

    def _text(self, chain: LinkChain) -> str:
        if self._last_text[0] != chain:
            try:
                text, *changes = (unpacked(self.links[key]) for key in chain)
                for change in changes:
                    text = applied(text, parse_json(change))
            except (Error, LookupError, TypeError) as error:
                raise ScenarioLost from error
            self._last_text = chain, text
        return self._last_text[1]


def without_scenario(state: Document) -> Document:
    """What is left of a stored state whose scenario is lost: nor can it keep the progress that points there."""
    return _without(state, FIELD, "session", "deals")


def _key_of(link: str) -> str:
    return sha256(link.encode(errors="replace")).hexdigest()[:16]


def _without(members: Document, *names: str) -> Document:
    return {name: value for name, value in members.items() if name not in names}


def _split(state: Any) -> tuple[Any, Document]:
    """The rest of a state, and its scenario. A damaged step of undo may be anything, and is left as it is."""
    if not isinstance(state, dict) or not isinstance(book := state.get("book", {}), dict):
        return state, {}
    if not isinstance(book.get("chapters", []), list):
        return state, {}
    scenario = {name: state[name] for name in ("book", "book_sheets") if name in state}
    rest = _without(state, *scenario)
    if isinstance(session := state.get("session"), dict) and "scenario" in session:
        scenario["scenario"], rest["session"] = session["scenario"], _without(session, "scenario")
    return rest, scenario


def _as_text(scenario: Document) -> str:
    """The chapters' ids stand apart, so that numbering them afresh is one change and not one for each."""
    book = scenario.get("book", {})
    if not (chapters := book.get("chapters")) or not all(type(c) is dict and "id" in c for c in chapters):
        return dump(scenario)
    book = book | {"chapters": [_without(each, "id") for each in chapters]}
    return dump({**scenario, "book": book, "ids": [each["id"] for each in chapters]})


def _from_text(text: str) -> Document:
    try:
        scenario: Document = parse_json(text)
        if ids := scenario.pop("ids", None):
            pairs = zip(ids, scenario["book"]["chapters"], strict=True)
            scenario["book"]["chapters"] = [{"id": each, **chapter} for each, chapter in pairs]
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise ScenarioLost from error
    return scenario
