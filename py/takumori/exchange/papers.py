"""The handouts that this phone was sent, or took home from a seat. Each is stored under a key of its own."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from os import urandom
from typing import Any

from takumori.base.errors import Error
from takumori.base.fields import LINE_LIMIT
from takumori.base.records import replace
from takumori.base.text import Language, Text, checksum, render
from takumori.engine.character import Character
from takumori.engine.world import World
from takumori.exchange.own_files import SentHandout, handout_document
from takumori.saves.codec import decode
from takumori.saves.documents import Document, dump, parse_json, unseal
from takumori.saves.storage import PAPER_KEY, Storage, StorageError
from takumori.scenario.handouts import folder_of
from takumori.table.ceilings import check_sizes

_NO_ROOM = Text(
    "保存領域がいっぱいか、保存できない設定のため、資料を保存できませんでした。",
    "The storage is full or blocked, so the handout was not kept.",
)


def kept_papers(storage: Storage) -> dict[str, SentHandout]:
    """By key, oldest first. A damaged one is passed over, and left where it is."""
    papers = {}
    for key in sorted(name for name in storage.names() if name.startswith(PAPER_KEY)):
        with suppress(Error):
            stored = unseal(parse_json(storage.get(key) or ""), "handout")
            papers[key] = decode(stored.get("handout"), SentHandout)
    return papers


def papers_in_view(
    view: World[Any], holder: Character, language: Language, scenario: str = ""
) -> list[SentHandout]:
    """A seat's folder, as its phone keeps it."""
    return [
        SentHandout(
            render(each.title, language)[:LINE_LIMIT],
            render(each.text, language),
            render(each.secret, language),
            each.picture,
            holder.lineage.ids[:1],
            scenario=scenario,
        )
        for each in folder_of(view, holder.id)
    ]


def one_side(paper: SentHandout, side: str) -> SentHandout:
    """`public`, `secret` or `both`."""
    if side == "secret":
        return replace(paper, text="", back_of=checksum(paper.text))
    return replace(paper, secret="") if side == "public" else paper


def united(one: SentHandout, other: SentHandout) -> SentHandout | None:
    """Two sides of one paper, or an earlier and a fuller state of it. None if either would lose a word."""
    sides = (one.text, other.text), (one.secret, other.secret), (one.picture, other.picture)
    if one.title != other.title or not all(a in b or b in a for a, b in sides):
        return None
    if one.holders and other.holders and set(one.holders).isdisjoint(other.holders):
        return None
    # Every scenario has an HO1, so a title, or a likeness, joins nothing across them.
    back_of = one.back_of or other.back_of
    text, secret, picture = (max(pair, key=len) for pair in sides)
    scenarios = {each.scenario.partition("/")[0] for each in (one, other) if each.scenario}
    if len(scenarios) > 1 and any(a != b for a, b in sides):
        return None
    if not any(a and b for a, b in sides) and back_of not in ("", checksum(text)):
        return None
    holders = tuple(dict.fromkeys((*one.holders, *other.holders)))
    return SentHandout(
        one.title, text, secret, picture, holders, "" if text else back_of, other.scenario or one.scenario
    )


def is_outdated_by(old: SentHandout, new: SentHandout, folder: Iterable[SentHandout]) -> bool:
    """The GM has corrected its words or its title: `new` is in a seat's `folder`, and `old` no longer is."""
    if not (old.scenario and old.scenario == new.scenario and set(old.holders) & set(new.holders)):
        return False
    is_alike = old.title == new.title or (old.text and old.text == new.text)
    others = (each for each in folder if each is not new)
    return bool(is_alike) and all((old.title, old.text) != (each.title, each.text) for each in others)


def keep_papers(
    storage: Storage, handouts: Sequence[SentHandout], now: int, *, are_current: bool = False
) -> int:
    """Returns how many had anything new. With `are_current` they are a seat's whole folder, and may correct old ones."""
    papers, new = kept_papers(storage), 0
    for handout in handouts:
        whole, parts = handout, list[str]()
        for key, paper in reversed(papers.items()):
            if are_current and is_outdated_by(paper, handout, handouts):
                paper = replace(
                    paper,
                    title=handout.title,
                    text="",
                    picture="",
                    secret="" if handout.secret else paper.secret,
                )
            if joined := united(paper, whole):
                whole, parts = joined, [*parts, key]
        if len(parts) == 1 and papers[parts[0]] == whole:
            continue
        key = parts[0] if parts else f"{PAPER_KEY}{now:012d}.{len(papers):05d}.{urandom(2).hex()}"
        try:
            storage.set(key, dump(handout_document(whole)))
        except StorageError as error:
            raise Error(_NO_ROOM) from error
        for lesser in parts[1:]:
            storage.remove(lesser)
            del papers[lesser]
        papers[key], new = whole, new + 1
    return new


def papers_of(document: Document) -> tuple[SentHandout, ...]:
    """Those in a backup or a character's file."""
    papers: tuple[SentHandout, ...] = decode(document.get("papers", []), tuple[SentHandout, ...], "papers")
    for position, paper in enumerate(papers):
        check_sizes(paper, f"papers[{position}]", every_list=True)
    return papers
