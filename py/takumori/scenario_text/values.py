"""What a label can hold. Each kind of value reads the ways that people write it, and writes one of them."""

import re
from collections.abc import Iterator, Mapping
from typing import Any, Literal, NamedTuple

from takumori.base.errors import Error
from takumori.base.fields import Spec, parse_integer
from takumori.base.text import Text
from takumori.saves.codec import decode, encode
from takumori.saves.documents import parse_json
from takumori.scenario_text.context import At, Named, brief
from takumori.scenario_text.words import (
    COPIES,
    any_of,
    exact,
    first,
    fold,
    key,
    literal,
    mask,
    quote,
    spellings,
    split,
    unquote,
)

NUMBER = r"[+\-ー]?\d{1,9}(?:,\d{3})*"
TERM = r"(?:\d{0,4}d\d{1,4}|\d{1,6}|db)"
FORMULA = rf"{TERM}(?: ?[-+*×] ?{TERM}){{0,8}}"
APART = re.compile(
    r"[、,;]|/(?!\s?\d)|\s(?:or|and)\s|(?<![a-z])or(?![a-z])|または|もしくは|あるいは|および", re.I
)

_COUNTED = re.compile(
    rf"({NUMBER}) ?(?:%|点|回|個|体|ラウンド|サイクル|r\b|rounds?|cycles?|points?)?(?![d\d]|\.\d)", re.I
)
_NONE = frozenset(("なし", "無し", "特になし", "無", "none", "n/a", "-", "ー", "―", "—"))
_YES = frozenset(("", "はい", "あり", "有", "する", "○", "✓", "yes", "true", "on"))
_NO = _NONE | {"いいえ", "しない", "×", "no", "false", "off"}
_FILLER = re.compile(
    r"公開|開示|解放|入手|獲得|発生|得る|する|される|[のをとがや・【】:。.\s]|\b(?:of|the|and|reveals?|unlocks?)\b",
    re.I,
)
_NAME = re.compile(r'(?:「_*」|『_*』|“_*”|"_*")(?:#(\d{1,4}))?')

_NOT_A_NUMBER = Text("「{text}」は数として読めません。", "“{text}” is not a number.")
_NOT_ONE_OF = Text("「{text}」は選べません（{known}）。", "“{text}” is not one of {known}.")
_NO_SUCH_NAME = Text("「{name}」という名前のものがありません。", "Nothing is named “{name}”.")
_SEVERAL = Text(
    "「{name}」は複数あります。最初のものにしました（2つめは「{name}」#2）。",
    "Several things are named “{name}”. The first was taken; the second is “{name}”#2.",
)


def is_none(text: str) -> bool:
    return key(text).rstrip("。.") in _NONE


class Value:
    """One line of text. `read` raises `Error` for what it cannot read, which is then kept as a note."""

    extent: Literal["line", "list", "paragraph"] = "line"
    """A list is read line by line, and each line gives a tuple."""
    pattern = r".+?"
    """What the value looks like within a phrase or a stat block: folded, and in either case."""

    def read(self, text: str, at: At) -> Any:
        return text

    def write(self, value: Any, at: At) -> str:
        return str(value)

    def knows(self, text: str, at: At) -> bool:
        """Whether a line with no bullet goes on with this list, rather than being loose text."""
        return False


class Paragraph(Value):
    extent = "paragraph"


class Formula(Value):
    pattern = FORMULA

    def read(self, text: str, at: At) -> Any:
        return "" if is_none(text) else fold(text).replace(" ", "").replace("×", "*").upper()


class Number(Value):
    pattern = NUMBER

    def __init__(self, spec: Spec | None = None) -> None:
        self.spec = spec or Spec("number", Text("", ""))

    def read(self, text: str, at: At) -> Any:
        if is_none(text):
            return None if self.spec.optional else self.spec.low if self.spec.low > 0 else 0
        if (spelt := self.spec.spellings.get(fold(text))) is not None:
            return spelt
        if not (found := _COUNTED.match(fold(text))):
            raise Error(_NOT_A_NUMBER(text=brief(text)))
        if text[found.end() :].strip(" 。."):
            at.keep(f"{self.spec.label.render(at.language)} {text}".strip())
        return parse_integer(found[1])

    def write(self, value: Any, at: At) -> str:
        return at.pick("なし", "none") if value is None else str(value)


class Flag(Value):
    def read(self, text: str, at: At) -> Any:
        if key(text) not in _YES | _NO:
            raise Error(_NOT_ONE_OF(text=brief(text), known=Text("はい、いいえ", "yes, no")))
        return key(text) in _YES

    def write(self, value: Any, at: At) -> str:
        return at.pick("はい", "yes") if value else at.pick("いいえ", "no")


class Choice(Value):
    """Each option has its spellings, and also answers to its own key."""

    def __init__(self, options: Mapping[Any, Text]) -> None:
        self.options = options
        self._meant = {key(each): each for each in options}
        for option, words in reversed([*options.items()]):
            self._meant |= dict.fromkeys(map(key, spellings(words)), option)
        self.pattern = f"[〈<《【]?(?:{any_of([word for each in options.values() for word in spellings(each)])})[〉>》】]?"

    def read(self, text: str, at: At) -> Any:
        if (word := key(text).strip("〈〉<>《》")) not in self._meant:
            known = tuple(Text(first(each, "ja"), first(each, "en")) for each in self.options.values())
            raise Error(_NOT_ONE_OF(text=brief(text), known=known))
        return self._meant[word]

    def write(self, value: Any, at: At) -> str:
        return first(self.options[value], at.language)


class Words(Value):
    """A list of plain words."""

    extent = "list"

    def read(self, text: str, at: At) -> Any:
        return tuple(piece if (inner := literal(piece)) is None else inner for piece in split(text, APART))

    def write(self, value: Any, at: At) -> str:
        return at.listed(value)


class Json(Value):
    """The last resort, for a field that no habit covers."""

    def __init__(self, kind: Any) -> None:
        self.kind = kind

    def read(self, text: str, at: At) -> Any:
        return decode(parse_json(text), self.kind)

    def write(self, value: Any, at: At) -> str:
        return exact(encode(value))


class LinkTarget(NamedTuple):
    """Something that a link can name."""

    kind: type
    prefix: str = ""
    """What stands before the id in the value, such as `quest:`."""
    hint: Text = Text("", "")
    """Words beside the name that point to this target rather than another. The first is written."""
    spare: bool = False
    """It is meant only if no other target has the name, as an NPC's sheet has the NPC's."""


def mentions(text: str) -> Iterator[tuple[str, int | None, str]]:
    """Each name in a text, with its `#2` if it has one and the words around it."""
    for piece in split(text, APART):
        quoted = [*_NAME.finditer(mask(piece))]
        if not quoted:
            yield piece.rstrip("。"), None, piece
        for index, found in enumerate(quoted):
            start = quoted[index - 1].end() if index else 0
            end = quoted[index + 1].start() if index + 1 < len(quoted) else len(piece)
            written = piece[found.start() : found.start(1) - 1 if found[1] else found.end()]
            name = unquote(written)
            around = piece[start : found.start()] + piece[found.end() : end]
            yield written[1:-1] if name is None else name, int(found[1]) if found[1] else None, around


class Count(NamedTuple):
    """A tie: the link `狼×3` says how many of a sheet there are."""

    part: str
    copies: int


class Link(Value):
    """The id of a part, by its name. `fixed` gives values that are words instead, such as 全員."""

    def __init__(self, *targets: LinkTarget, fixed: Mapping[str, Text] = {}) -> None:
        self.targets, self.fixed = targets, Choice(fixed)
        hints = any_of([word for each in targets for word in spellings(each.hint)])
        self._hints = re.compile(hints, re.I)
        self._hint_beside = re.compile(rf"^(?:{hints}) ?:?|の?【?(?:{hints})】?$", re.I)

    def read(self, text: str, at: At) -> Any:
        found = [self.find(*mention, at) for mention in mentions(text)]
        if len(found) != 1:
            raise Error(_NO_SUCH_NAME(name=brief(text)))
        return found[0]

    def find(self, name: str, ordinal: int | None, around: str, at: At) -> str:
        if ordinal == 0:  # A link that already pointed nowhere.
            return name
        is_bare = around.rstrip("。") == name
        if is_bare and re.fullmatch(self.fixed.pattern, fold(name), re.I):
            return str(self.fixed.read(name, at))
        found = self._candidates(name, "" if is_bare else around, at)
        count = None if is_bare and found else COPIES.search(fold(around[-12:]).rstrip("。"))
        if is_bare and not found:
            found = self._candidates(self._hint_beside.sub("", COPIES.sub("", fold(name).strip())), name, at)
        if len(found) < (ordinal or 1):
            raise Error(_NO_SUCH_NAME(name=brief(name)))
        if not is_bare and _FILLER.sub("", self._hints.sub("", fold(around))):
            at.keep(f"「{name}」{around}")
        if len(found) > 1 and not ordinal:
            at.guess(_SEVERAL(name=brief(name)))
        target, named = found[(ordinal or 1) - 1]
        at.ties += [Count(named.id, int(count[1] or count[2]) or 1)] if count else []
        return target.prefix + named.id

    def _candidates(self, name: str, around: str, at: At) -> list[tuple[LinkTarget, Named]]:
        def hinted(target: LinkTarget) -> int:
            return max((len(word) for word in spellings(target.hint) if key(word) in key(around)), default=0)

        found = [(to, named) for to in self.targets for named in at.names.called(name, to.kind, at.scope)]
        best = max(((hinted(to), not to.spare) for to, _ in found), default=None)
        return [(to, named) for to, named in found if (hinted(to), not to.spare) == best]

    def write(self, value: Any, at: At) -> str:
        if value in self.fixed.options:
            return self.fixed.write(value, at)
        for target in self.targets:
            named = at.names.with_id(target.kind, value.removeprefix(target.prefix), at.scope)
            if named and value.startswith(target.prefix):
                hint = first(target.hint, at.language) if len(self.targets) > 1 else ""
                found = self._candidates(named.name, hint, at)
                ordinal = f"#{found.index((target, named)) + 1}" if len(found) > 1 else ""
                return f"{hint}{at.pick('', ' ')}{quote(named.name, at.language)}{ordinal}".lstrip()
        return f"{quote(value, at.language)}#0"


class Links(Value):
    """Several links. One that names nothing is a warning, and the others stand."""

    extent = "list"

    def __init__(self, link: Link) -> None:
        self.link = link
        if link.pattern != Value.pattern:
            self.pattern = rf"(?:{link.pattern})(?: ?[、,] ?(?:{link.pattern}))*"

    def read(self, text: str, at: At) -> Any:
        found = []
        for mention in mentions(text):
            try:
                found.append(self.link.find(*mention, at))
            except Error as error:
                at.warn(error.text)
                at.keep(text)
        return tuple(found)

    def write(self, value: Any, at: At) -> str:
        return at.listed(self.link.write(each, at) for each in value)

    def knows(self, text: str, at: At) -> bool:
        trial = at.trial()
        return "。" not in text and bool(self.read(text, trial)) and trial.quiet
