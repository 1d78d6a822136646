"""The handouts that this phone was sent. They belong to no table, and each is stored under a key of its own."""

from collections.abc import Iterable
from contextlib import suppress
from os import urandom

from takumori.base.errors import Error
from takumori.base.text import Text
from takumori.exchange.own_files import SentHandout, handout_document, read_handout
from takumori.saves.codec import check_fields, decode
from takumori.saves.documents import Document, dump, parse_json
from takumori.saves.storage import PAPER_KEY, Storage, StorageError

_NO_ROOM = Text(
    "保存領域がいっぱいか、保存できない設定のため、資料を保存できませんでした。",
    "The storage is full or blocked, so the handout was not kept.",
)


def kept_papers(storage: Storage) -> dict[str, SentHandout]:
    """By key, oldest first. A damaged one is passed over, and left where it is."""
    papers = {}
    for key in sorted(name for name in storage.names() if name.startswith(PAPER_KEY)):
        with suppress(Error):
            papers[key] = read_handout(parse_json(storage.get(key) or ""))
    return papers


def _covers(whole: SentHandout, part: SentHandout) -> bool:
    return whole.title == part.title and part.text in ("", whole.text) and part.secret in ("", whole.secret)


def keep_papers(storage: Storage, handouts: Iterable[SentHandout], now: int) -> int:
    """Returns how many were new. One that has both sides takes the place of one that had either."""
    papers, new = kept_papers(storage), 0
    for handout in handouts:
        if any(_covers(paper, handout) for paper in papers.values()):
            continue
        key = f"{PAPER_KEY}{now:012d}.{len(papers):05d}.{urandom(2).hex()}"
        try:
            storage.set(key, dump(handout_document(handout)))
        except StorageError as error:
            raise Error(_NO_ROOM) from error
        for lesser in [old for old, paper in papers.items() if _covers(handout, paper)]:
            storage.remove(lesser)
        papers[key], new = handout, new + 1
    return new


def papers_of(backup: Document) -> tuple[SentHandout, ...]:
    papers: tuple[SentHandout, ...] = decode(backup.get("papers", []), tuple[SentHandout, ...], "papers")
    for position, paper in enumerate(papers):
        check_fields(paper, f"papers[{position}]")
    return papers
