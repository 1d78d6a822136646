"""The part of a scenario that every game has: the GM's text, handouts, and who has been dealt which."""

from collections.abc import Iterable, Mapping
from typing import Any, ClassVar

from takumori.base.fields import line, links, paragraph
from takumori.base.listed import Identified
from takumori.base.records import per_record, record, replace
from takumori.base.text import Catalog, Param, Text
from takumori.engine.events import EVERYONE, PLAYERS, Audience, Viewer

SHEET_PREFIX = "sheet"
"""Of the ids of a scenario's NPCs, monsters and ready-made PCs."""

PC_MARK = "pc"
"""The mark of a section that is a ready-made PC's sheet."""

NO_PART = "none"
"""The mark of a section that is only text, whatever it looks like."""

NEVER_SHOWN = Text("プレイヤーには見えません。", "Players never see this.")


class T(Catalog, prefix="book"):
    untitled = Text("（無題）", "(untitled)")


@record
class ScenarioPart(Identified):
    """A chapter, a handout, a clue, a quest. Links, progress and a secret's readers all know it by its id.

    A field that holds such an id is declared with `link` or `links`, so that a revision can follow it.
    """

    untitled: ClassVar[Text] = T.untitled

    id: str = ""
    name: str = ""

    @property
    def title(self) -> Param:
        return self.name or self.untitled


@record("book.Chapter")
class Chapter(ScenarioPart):
    """One section of the author's document, for the GM alone. `scenario/document.py` joins them up again."""

    id_prefix: ClassVar[str] = "chapter"

    name: str = line(Text("見出し", "Heading"))
    """Blank for text that stands above the first heading, or that goes on from a chapter that was full."""
    text: str = paragraph(Text("本文", "Text"), hint=NEVER_SHOWN)
    """As it was written, up to the next heading of any depth."""
    depth: int = 0
    """From 1. It is 0 for a chapter that was never part of a document."""
    lead: str = ""
    """What stood before the text: the heading with its marks, and blank lines."""
    trail: str = "\n\n"
    """The white space after the text."""
    mark: str = ""
    """What the GM says it is: a kind of part, or `NO_PART`. While it is blank, the game's labels decide."""
    parts: tuple[str, ...] = links()
    """The copies that were taken from it, each as `kind:id`."""


@record("book.Handout")
class Handout(ScenarioPart):
    id_prefix: ClassVar[str] = "paper"

    name: str = line(Text("ハンドアウト名", "Title"))
    text: str = paragraph(Text("公開情報", "Public side"))
    secret: str = paragraph(Text("秘密", "Secret side"))
    notes: str = paragraph(Text("GM用メモ", "GM’s notes"), hint=NEVER_SHOWN)
    picture: str = ""
    """A content hash, or a blank. It is on the public side."""


@record("book.Deal")
class Deal:
    """One handout in somebody's hands."""

    handout: str
    to: str = PLAYERS
    """A PC's id, or `PLAYERS` for everyone."""
    secret: bool = False
    """With its secret side."""
    on_purpose: bool = False
    """The GM chose `PLAYERS`, so the migration from format 1 leaves it alone."""


def topic_of(handout_id: str, *, secret: bool = False) -> str:
    return f"book:{handout_id}:secret" if secret else f"book:{handout_id}"


@record("book.Book")
class Book:
    """As it is written: it knows no party and no progress."""

    name: str = line(Text("シナリオ名", "Scenario title"))
    """Where a game's mechanics have a name, that one is the title."""
    chapters: tuple[Chapter, ...] = ()
    handouts: tuple[Handout, ...] = ()

    def topics(self, deals: tuple[Deal, ...]) -> Iterable[tuple[str, Audience]]:
        known = dict(_undealt(self))
        for handout in dict.fromkeys(deal.handout for deal in deals if topic_of(deal.handout) in known):
            for secret in (False, True):
                holders = tuple(d.to for d in deals if d.handout == handout and d.secret >= secret)
                known[topic_of(handout, secret=secret)] = EVERYONE if PLAYERS in holders else holders
        return known.items()

    def seen_by(self, viewer: Viewer, deals: tuple[Deal, ...]) -> tuple["Book", tuple[Deal, ...]]:
        """What the viewer was dealt, in the order of dealing. Who else holds what is kept from them."""
        written = {handout.id: handout for handout in self.handouts}
        own = tuple(deal for deal in deals if deal.to in (PLAYERS, viewer) and deal.handout in written)
        turned = {deal.handout for deal in own if deal.secret}
        held = (written[each] for each in dict.fromkeys(deal.handout for deal in own))
        handouts = tuple(
            Handout(each.id, each.name, each.text, each.secret * (each.id in turned), picture=each.picture)
            for each in held
        )
        blank = {handout.id for handout in handouts if not handout.secret}
        return Book(handouts=handouts), tuple(
            replace(deal, secret=False) if deal.handout in blank else deal for deal in own
        )


@per_record
def _undealt(book: Book) -> Mapping[str, Audience]:
    """Every action asks for the topics, and a long scenario has hundreds."""
    return {topic_of(each.id, secret=secret): () for each in book.handouts for secret in (False, True)}


@record
class ScenarioFile:
    """A whole scenario, apart from any party or progress."""

    mechanics: Any = None
    """The record of the game's `ScenarioRules`, or None in a game that has none."""
    book: Book = Book()
    sheets: tuple[Any, ...] = ()
    """NPCs, monsters and ready-made PCs. Their ids are `sheet1`, `sheet2`, for mechanics to name."""

    def __hash__(self) -> int:
        """A cache is asked about it on every frame, and must not read the whole document for that."""
        return hash((self.name, len(self.book.chapters), len(self.sheets)))

    @property
    def name(self) -> str:
        return getattr(self.mechanics, "name", "") or self.book.name
