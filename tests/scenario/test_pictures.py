import base64
import json

import pytest

from scenario.books import GAMES, with_book
from support.backups import write_backups
from support.party import Party
from support.rooms import jpeg
from support.seats import Desk
from support.tapper import Tapper
from takumori.base.errors import Error
from takumori.engine.game import load_game
from takumori.engine.pictures import SetPicture
from takumori.engine.roster import SetHidden
from takumori.exchange.own_files import link_content
from takumori.live.messages import TO_TABLE_LIMIT, PictureWanted
from takumori.saves import backup
from takumori.saves.pictures import PICTURE_LIMIT, PORTRAIT_LIMIT, name_of
from takumori.scenario.handouts import DealHandout
from takumori.table.seat import Done, Refused
from takumori_ui.live.link import LiveTable
from takumori_ui.widgets.pictures import FILE_LIMIT

every_game = pytest.mark.parametrize("game_id", GAMES)
PC1, PAPER = ("characters", "pc1"), ("book", "handouts", "paper1")
DAY = 24 * 3600


FACE, MAP, MONSTER = jpeg(1), jpeg(2), jpeg(3)


def choose(tapper, route, data):
    return tapper.go(route).fill("choose-picture", ("photo", data))


def held(tapper):
    return set(tapper.platform.pictures.held.values())


def give(tapper, path, data):
    tapper.platform.pictures.put(name_of(data), data)
    tapper.device.orders.do(SetPicture(path, name_of(data)))
    return tapper.draw()


def illustrated(game_id):
    tapper = choose(Tapper(with_book(game_id)), "#/characters/pc1/edit", FACE)
    choose(tapper, "#/scenario/handouts/paper1", MAP)
    return choose(tapper, "#/scenario/sheets/sheet1", MONSTER)


def exported(tapper, route, *taps):
    tapper.go(route)
    for name in taps:
        tapper.tap(name)
    return tapper.platform.files[-1][1]


def imported(data):
    return Tapper(route="#/import").fill("import-file", ("file", data)).tap("import-confirm")


@every_game
def test_pictures_are_chosen_shown_enlarged_and_removed(game_id):
    tapper = illustrated(game_id)
    assert tapper.state.book_sheets[0].picture == name_of(MONSTER)
    for route in ("#/characters", "#/characters/pc1/print", "#/characters/pc1"):
        assert name_of(FACE) in tapper.go(route).html
    assert "enlarged close" in tapper.tap("画像を拡大").tap("さらに拡大").html
    assert name_of(MAP) not in tapper.go("#/folder").html
    tapper.device.orders.do(DealHandout("paper1", "players", "public"))
    assert name_of(MAP) in tapper.draw().tap("画像を拡大").html
    assert not tapper.go("#/characters/pc1/edit").tap("remove-picture").state.get("pc1").picture


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "開けません"),
        (b"%PDF", "開けません"),
        (b"\0\0\0\x18ftypheic", "HEIC"),
        (FILE_LIMIT + 1, "30 MB"),
    ],
)
def test_what_is_no_picture_is_refused_and_loses_nothing(data, cause):
    tapper = choose(illustrated("coc6"), "#/characters/pc1/edit", bytes(data))
    assert cause in tapper.text
    assert tapper.state.get("pc1").picture == name_of(FACE)


@every_game
def test_a_player_sets_only_their_own_portrait(game_id):
    desk, name = Desk(with_book(game_id), 1), name_of(FACE)
    assert isinstance(desk.give("pc1", SetPicture(PC1, name)), Done)
    for viewer, path, picture in [("pc2", PC1, ""), ("pc1", PAPER, name), ("pc1", PC1, "../x")]:
        assert isinstance(desk.give(viewer, SetPicture(path, picture)), Refused)


@every_game
def test_each_file_carries_its_own_pictures_and_no_others(game_id):
    tapper = illustrated(game_id)
    assert held(imported(exported(tapper, "#/tables", "export-backup"))) == {FACE, MAP, MONSTER}
    scenario = exported(tapper, "#/scenario", "export-scenario")
    assert held(imported(scenario)) == {MAP, MONSTER}
    assert held(Tapper.sample(game_id, "#/scenario").fill("import-scenario", ("s", scenario))) == {
        MAP,
        MONSTER,
    }
    tapper.device.seating.show_to("pc1")
    other = imported(exported(tapper, "#/characters/pc1", "その他の操作", "書き出す", "ファイルに書き出す"))
    assert (held(other), other.state.pcs[0].picture) == ({FACE}, name_of(FACE))
    copied = tapper.tap("リンクをコピー").platform.copied
    assert b'"picture":' not in link_content(copied)
    other.go("#" + copied.partition("#")[2]).tap("import-confirm")
    assert [pc.picture for pc in other.state.pcs] == [name_of(FACE)]


def test_a_missing_picture_is_left_out_with_a_word():
    tapper = illustrated("coc6")
    tapper.platform.pictures.held.clear()
    data = exported(tapper, "#/tables", "export-backup")
    assert "画像3枚" in tapper.text
    assert "pictures" not in json.loads(data)
    assert imported(data).state.get("pc1").picture == name_of(FACE)


def pictures_of(data, name=None):
    return {name or name_of(data): base64.b64encode(data).decode()}


@pytest.mark.parametrize(
    ("pictures", "cause"),
    [
        (pictures_of(FACE) | pictures_of(MAP, name_of(MONSTER)), "damaged"),
        (pictures_of(b"<svg/>"), "damaged"),
        ({name_of(FACE): "あ"}, "damaged"),
        (pictures_of(jpeg(4, PICTURE_LIMIT + 1)), "600 KB"),
        (dict.fromkeys(map(str, range(1001)), ""), "too many"),
        ([], "not a set"),
    ],
)
def test_a_file_with_a_bad_picture_is_refused_whole(pictures, cause):
    document, kept = json.loads(exported(Tapper.sample("howling"), "#/tables", "export-backup")), {}
    with pytest.raises(Error) as refusal:
        backup.read_backup(json.dumps(document | {"pictures": pictures}), kept.__setitem__)
    assert cause in refusal.value.text.render("en")
    assert not kept


def test_a_backup_too_large_for_its_pictures_shares_them_out(monkeypatch):
    tapper, kept = illustrated("howling"), {}
    monkeypatch.setattr(backup, "COUNT_LIMIT", 1)
    files = write_backups([tapper.table], tapper.platform.pictures.held)
    for data in files:
        backup.read_backup(data, kept.__setitem__)
    assert (len(files), set(kept.values())) == (3, {FACE, MAP, MONSTER})


def test_a_sweep_spares_undo_other_tables_damaged_saves_and_the_new():
    tapper = illustrated("coc6").tap("remove-picture")
    device, platform, first = tapper.device, tapper.platform, tapper.table.id

    def swept():
        tapper.app.tidy()
        return held(tapper)

    device.tables.open("dice")
    platform.pictures.put(name_of(stray := jpeg(5)), stray)
    assert swept() == {FACE, MAP, MONSTER, stray}
    platform.clock += 2 * DAY
    assert swept() == {FACE, MAP, MONSTER}
    for kind in ("table", "spare"):
        platform.storage.values[f"takumori:{kind}:{first}"] += "damage"
    assert swept() == {FACE, MAP, MONSTER}
    device.tables.delete(first)
    assert swept() == set()


def test_a_sweep_spares_a_table_that_could_not_be_saved():
    tapper = Tapper(with_book("coc6"))
    tapper.platform.storage.capacity = 0
    give(give(tapper, PC1, FACE), PC1, MAP)
    tapper.platform.clock += 2 * DAY
    tapper.app.tidy()
    assert held(tapper) == {FACE, MAP}


@every_game
def test_a_picture_reaches_only_the_seats_that_may_see_it_and_leaves_with_it(game_id):
    party = Party(with_book(game_id))
    one, two = party.seat("pc1", "#/folder"), party.seat("pc2")
    give(party.gm, PAPER, large := jpeg(6, 200_000))
    party.gm.device.orders.do(DealHandout("paper1", "pc1", "public"))
    party.wait(1)
    assert (held(one), held(two)) == ({large}, set())

    before = len(party.network.sent)
    two.device.seating.remote.send(PictureWanted("two", name_of(large)))
    party.network.flush()
    assert len(party.network.sent) == before + 1

    one.tap("画像を拡大")
    party.gm.device.orders.do(DealHandout("paper1", "pc1", "none"))
    party.wait()
    assert held(one) == set()
    assert name_of(large) not in one.html + str(one.storage)


def test_a_seats_portrait_goes_to_the_table_on_to_the_others_and_home():
    party = Party(with_book("coc6"))
    one, two = party.seat("pc1"), party.seat("pc2")
    choose(one, "#/characters/pc1/edit", face := jpeg(7, PORTRAIT_LIMIT))
    party.wait(5)
    assert held(party.gm) == held(two) == {face}
    assert max(len(data) for _, _, data in party.network.sent) < TO_TABLE_LIMIT - 64
    for phone in (one, two):
        LiveTable(phone.device).leave()
    assert (held(one), held(two)) == ({face}, set())


def test_a_hidden_characters_portrait_is_dropped_even_by_a_phone_that_was_closed():
    party = Party(with_book("howling"))
    phone = party.seat("pc2")
    give(party.gm, PC1, FACE)
    party.wait(1)
    assert held(phone) == {FACE}
    party.gm.device.orders.do(SetHidden("pc1", True))
    phone.reload()
    party.wait(1)
    assert held(phone) == set()


@pytest.mark.parametrize("data", [b"<svg/>", jpeg(8, PORTRAIT_LIMIT + 1)], ids=["false", "large"])
def test_the_table_takes_no_picture_that_is_false_or_too_large(data):
    party = Party(load_game("coc6").sample("ja")[1])
    phone = give(party.seat("pc1"), PC1, data)
    party.wait(1)
    assert (held(party.gm), party.gm.state.get("pc1").picture) == (set(), "")
    assert "届きませんでした" in phone.text
