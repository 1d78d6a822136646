"""What a table makes of a seat's request."""

from base64 import b64decode
from contextlib import suppress
from itertools import islice
from typing import Any

from takumori.base.errors import Error
from takumori.base.records import replace
from takumori.base.text import Text
from takumori.copies.paths import on_the_road
from takumori.engine.events import GM
from takumori.engine.roster import AddCharacter
from takumori.engine.world import World
from takumori.live.messages import TOO_LATE, Request
from takumori.live.stamps import FRESH_MS
from takumori.saves.codec import check_played, decode, encode
from takumori.saves.pictures import PORTRAIT_LIMIT, Pictures, PicturesByName, is_picture, name_of, names_in
from takumori.saves.wire import read_order, write_order
from takumori.scenario.ready_made import AddReadyMade, picked_at_a_seat
from takumori.table.recall import RecallQuery
from takumori.table.seat import Done, Order, Outcome, TableHolder, TableSeat
from takumori.table.table import Table

LOG_LIMIT = 500

_NO_PICTURE = Text(
    "画像がGMの端末に届きませんでした。もう一度選んでください。",
    "The picture did not reach the GM’s device. Choose it again.",
)


def answer(seat: TableSeat, state: World[Any], ask: Request, now: int, pictures: Pictures) -> Any:
    if ask.what == "recall":
        return encode(seat.recall(decode(ask.content, RecallQuery)))
    if ask.what == "log":
        return [encode(entry) for entry in islice(seat.entries(), LOG_LIMIT)]
    # Before the order is read: what it names may be gone, by its own doing.
    outcome: Outcome | None = seat.played(ask.order)
    if outcome is None:
        _check_time(ask, now)
        order = replace(read_order(ask.content, state), id=ask.order)
        _check_pictures(write_order(order), ask)
        outcome = seat.take(order)
    return encode(_keeping_portrait(outcome, ask, pictures))


def admit(host: TableHolder, order_id: str, ask: Request, now: int, pictures: Pictures) -> Outcome:
    """Add the character that a player brings or picks, once for each id."""
    gm = TableSeat(host, GM, distant=True)
    outcome: Outcome | None = gm.played(order_id)
    if outcome is None:
        _check_time(ask, now)
        command = (
            picked_at_a_seat(host.table.state, decode(ask.content, AddReadyMade))
            if ask.what == "pick"
            else AddCharacter(sent_character(host.table, ask, pictures))
        )
        outcome = gm.take(Order(order_id, gm.revision, command))
    return outcome


def sent_character(table: Table, ask: Request, pictures: Pictures) -> Any:
    character = decode(ask.content, table.game.character, "character")
    check_played(character, "character")
    portrait = _enclosed(ask).get(character.picture)
    character = on_the_road(replace(character, picture=character.picture if portrait else ""))
    _check_pictures(encode(character), ask)
    if portrait:
        pictures.put(character.picture, portrait)
    return character


def _check_time(ask: Request, now: int) -> None:
    if abs(now - ask.given) > FRESH_MS:
        raise Error(TOO_LATE)


def _check_pictures(content: object, ask: Request) -> None:
    """A picture in a view can be fetched, so a seat may name only one whose bytes it has sent along."""
    if names_in(content) - _enclosed(ask).keys():
        raise Error(_NO_PICTURE)


def _enclosed(ask: Request) -> PicturesByName:
    with suppress(ValueError):
        data = b64decode(ask.portrait)
        if len(data) <= PORTRAIT_LIMIT and is_picture(name := name_of(data), data):
            return {name: data}
    return {}


def _keeping_portrait(outcome: Outcome, ask: Request, pictures: Pictures) -> Outcome:
    for name, data in _enclosed(ask).items():
        if isinstance(outcome, Done) and name in names_in(ask.content):
            pictures.put(name, data)
    return outcome
