"""A scenario is stored once, outside the head, and an edit costs its own size."""

import json
from contextlib import suppress
from random import Random

import pytest

from saves.test_faults import Failing, Killed, play
from support.backups import write_backup
from support.documents import document, long_scenario
from support.logs import GAMES, prose
from support.tapper import Tapper
from takumori.base.errors import Error
from takumori.base.records import replace
from takumori.engine.book import Book, ScenarioFile
from takumori.engine.edits import Edit
from takumori.engine.game import load_game
from takumori.engine.notes import WriteNote
from takumori.saves import chains, documents, head, migrations
from takumori.saves.backup import read_backup
from takumori.saves.codec import encode
from takumori.saves.deltas import applied, delta
from takumori.saves.documents import dump
from takumori.saves.pages import packed, unpacked
from takumori.saves.patches import diff
from takumori.saves.scenario import read_scenario, write_scenario
from takumori.saves.storage import HEAD_KEY, SPARE_KEY, MemoryStorage, StorageError
from takumori.saves.table_store import TableStore, detached
from takumori.scenario.document import source_of
from takumori.scenario.loading import PutScenario, scenario_of
from takumori.scenario_text.sections import chapters_of
from takumori.table.table import UNDO_LIMIT, Table

HEAD, SPARE = HEAD_KEY + "t", SPARE_KEY + "t"


def loaded(table, length=20_000, sections=20, seed=1):
    return play(table, PutScenario.of(long_scenario(table.game.id, length, sections, seed)))


def new_table(game_id="coc6"):
    game = load_game(game_id)
    return Table("t", "", game, game.sample("ja")[1])


def stored(game_id="coc6", **size):
    store = TableStore(storage := MemoryStorage())
    return storage, store, store.save(replace(loaded(new_table(game_id), **size), past=()), 0)


def links(storage):
    return {key: text for key, text in storage.values.items() if ":scenario:" in key}


def note(table):
    return play(table, WriteNote("メモ", False))


def with_chapters(table, chapters):
    """As an action would, but with the very ids that are given."""
    state = replace(table.state, book=replace(table.state.book, chapters=tuple(chapters)))
    return replace(note(table), state=state)


def retyped(table, change):
    return with_chapters(table, chapters_of(change(source_of(table.state.book.chapters))))


def spliced(text, random, words):
    at = random.randrange(10, len(text))
    return text[:at] + words + text[at + random.randrange(5) :]


def states(table):
    """From the last step of redo to the first of undo."""
    while table.future:
        table = table.redo()
    return [table.state, *((table := table.undo()).state for _ in table.past)]


def test_a_delta_gives_the_new_text_back():
    random = Random(1)
    for _ in range(300):
        old = "".join(random.choices(random.choice(("あ", "あい", "あいう𠮷\n")), k=random.randrange(600)))
        cuts = (sorted(random.choices(range(601), k=2)) for _ in range(random.randrange(5)))
        new = "".join(old[start:stop] + prose(random.randrange(40), random) for start, stop in cuts)
        assert applied(old, pieces := delta(old, new)) == new
        assert len(dump(pieces)) < len(dump(new)) + 10


def test_any_text_is_packed_and_comes_back():
    random = Random(1)
    for length in (*range(100), 5_000):
        text = prose(length, random) + "\ud800\0𠮷" * (length % 2)
        assert unpacked(packed(text)) == text


@pytest.mark.parametrize("game_id", GAMES)
def test_an_action_writes_nothing_of_the_scenario(game_id):
    storage, store, table = stored(game_id, length=300_000, sections=150)
    before, bare = links(storage), MemoryStorage()
    TableStore(bare).save(note(new_table(game_id)), 0)
    table = store.save(note(table), 0)
    assert links(storage) == before
    assert len(storage.get(HEAD)) < len(bare.get(HEAD)) + 1_000
    assert storage.used() < 300_000
    assert TableStore(storage).open("t").state == table.state


def marked(table):
    chapters = list(table.state.book.chapters)
    chapters[1] = replace(chapters[1], mark="paper")
    return with_chapters(table, chapters)


def copied(table):
    book = table.state.book
    paper = replace(book.handouts[0], id="paper9999", text=book.chapters[2].text)
    return replace(
        note(table), state=replace(table.state, book=replace(book, handouts=(paper, *book.handouts)))
    )


EDITS = {
    "far apart": lambda t: retyped(t, lambda text: f"{text[:50]}あ{text[50:-50]}い{text[-45:]}"),
    "in one section": lambda t: retyped(t, lambda text: f"{text[:30]}あ{text[30:110]}{text[115:]}"),
    "a new heading": lambda t: retyped(t, lambda text: text.replace("。\n\n", "。\n\n## 新しい場面\n", 1)),
    "a section less": lambda t: retyped(t, lambda s: s[: s.index("## 場面1\n")] + s[s.index("## 場面2\n") :]),
    "ids that stay": lambda t: with_chapters(t, (c for c in t.state.book.chapters if c.id != "chapter3")),
    "a move": lambda t: with_chapters(t, (*t.state.book.chapters[3:], *t.state.book.chapters[:3])),
    "a mark": marked,
    "a copy": copied,
    "a sheet": lambda t: play(t, Edit(("book_sheets", "sheet100", "name"), "別の名")),
    "the mechanics": lambda t: play(t, Edit(("session", "scenario", "name"), "別の題")),
}


@pytest.mark.parametrize("sections", [8, 1_400])
def test_an_edit_costs_its_own_size(sections):
    start, _, first = stored(length=300_000, sections=sections)
    for name, edit in EDITS.items():
        store = TableStore(storage := Failing(start.values))
        table = store.save(edit(store.open("t")), 0)
        assert table.state != first.state
        assert storage.used() - start.used() < 1_000, name
        assert states(TableStore(storage).open("t")) == [table.state, first.state], name


def test_replacing_a_scenario_and_undoing_that_copy_no_text():
    storage, store, table = stored()
    table = store.save(loaded(table, seed=2), 0)
    both = links(storage)
    assert len(both) == 2
    for step in (Table.undo, Table.redo, Table.undo, loaded):
        table = store.save(step(store.open("t")), 0)
        assert links(storage).items() <= both.items()
    for _ in range(UNDO_LIMIT):
        table = store.save(note(table), 0)
    assert len(links(storage)) == 1


def test_endless_edits_keep_the_chain_and_the_storage_short():
    random, (storage, store, table) = Random(1), stored("howling")
    (whole,), history = map(len, links(storage).values()), []
    for _ in range(3 * chains.LONGEST_CHAIN):
        table = store.save(retyped(table, lambda text: spliced(text, random, "追記")), 0)
        history.insert(0, table.state)
        assert sum(map(len, links(storage).values())) < 1.5 * whole
        assert len(links(storage)) <= chains.LONGEST_CHAIN + UNDO_LIMIT + 1
    assert states(TableStore(storage).open("t")) == history[: UNDO_LIMIT + 1]


def test_opening_and_playing_on_unpack_only_the_present_scenario(monkeypatch):
    storage, store, table = stored()
    for seed in range(2, 6):
        table = store.save(loaded(table, seed=seed), 0)
    read = []
    monkeypatch.setattr(chains, "unpacked", lambda link: read.append(link) or unpacked(link))
    store = TableStore(storage)
    table = store.save(note(store.open("t")), 0)
    assert store.open("t").state == table.state
    assert len(read) == 2


def random_act(table, random):
    kind = random.choice(("edit", "edit", "heading", "load", "clear", "note", "undo", "undo", "redo"))
    if kind in ("edit", "heading") and table.state.book.chapters:
        words = "\n## 見出し\n" if kind == "heading" else prose(random.choice((3, 2_000)), random)
        return retyped(table, lambda text: spliced(text, random, words))
    if kind == "load":
        return loaded(table, 3_000, 6, random.randrange(3))
    if kind == "clear":
        return play(table, PutScenario())
    with suppress(Error):
        return {"undo": Table.undo, "redo": Table.redo}.get(kind, note)(table)
    return note(table)


@pytest.mark.parametrize("seed", range(8))
def test_whatever_goes_wrong_a_table_reopens_before_or_after_with_sound_undo(seed):
    random, (storage, _, _) = Random(seed), stored(GAMES[seed % len(GAMES)], length=3_000, sections=6)
    store = TableStore(storage := Failing(storage.values))
    kept = table = store.open("t")
    seen = [table.state]
    for _ in range(45):
        table, killed = random_act(table, random), False
        seen.append(table.state)
        storage.capacity = storage.used() + random.choice((0, 300, 3_000, 10**6, 10**6, 10**6))
        storage.at = storage.changes + random.randrange(6)
        storage.fault = random.choice(("kill", "once", "blocked"))
        try:
            kept = table = store.save(table, 0)
        except StorageError:
            pass
        except Killed:
            killed = True
        storage.at, again = -1, TableStore(storage).open("t")
        kept = table if killed and again.log == table.log else kept
        assert (again.state, again.log) == (kept.state, kept.log)
        assert states(again) in (states(kept), [kept.state])
        if storage.get(SPARE):
            assert states(store.last_good_copy("t"))[0] in seen
        if killed or random.random() < 0.2:
            kept = table = (store := TableStore(storage)).open("t")


def test_an_earlier_scenario_gives_way_with_the_undo_and_this_tab_can_still_go_back():
    storage, store, first = stored()
    store.save(loaded(first, seed=2), 0)
    table, storage.capacity = store.open("t"), storage.used()
    store.storage.set("other", " " * 20_000)
    assert len(links(storage)) == 1
    storage.remove("other")
    store.save(table.undo(), 0)
    assert TableStore(storage).open("t").state.book == first.state.book


def test_a_closed_table_gives_up_its_earlier_scenarios_and_keeps_the_present_one():
    storage, store, table = stored()
    table = loaded(table, seed=2)
    for _ in range(20):
        table = store.save(note(table), 0)
    storage.capacity = storage.used()
    TableStore(storage).storage.set("other", " " * 20_000)
    again = store.read("t")
    assert (len(links(storage)), again.state) == (1, table.state)
    assert list(again.log.newest_first()) == list(table.log.newest_first())


def test_a_tab_that_fell_behind_takes_its_undo_to_a_copy_after_the_table_is_deleted():
    storage, store, table = stored()
    table = store.save(marked(loaded(table, seed=2)), 0)
    behind = (other := TableStore(storage)).open("t")
    store.delete("t")
    assert not storage.values
    other.save(replace(detached(behind), id="copy"), 0)
    assert states(TableStore(storage).open("copy")) == states(table)


@pytest.mark.parametrize("damage", [None, lambda link: link[:-9], lambda link: packed("{}")])
@pytest.mark.parametrize("game_id", GAMES)
def test_a_lost_scenario_is_named_and_left_alone_and_the_rest_can_be_restored(game_id, damage):
    tapper = Tapper.sample(game_id, "#/roll")
    tapper.device.orders.do(PutScenario.of(long_scenario(game_id, 3_000, 6)))
    table, values = tapper.table, tapper.platform.storage.values
    ((key, link),) = links(tapper.platform.storage).items()
    del values[key]
    values |= {key: damage(link)} if damage else {}
    own = {key: text for key, text in values.items() if f":{table.id}" in key}
    assert tapper.reload().device.tables.failed == table.id
    assert "シナリオの保存データが" in tapper.go("#/tables").tap("タップして復元").text
    tapper.tap("restore")
    assert (tapper.state.characters, tapper.state.book) == (table.state.characters, Book())
    assert "シナリオとその進行を除いて復元した" in tapper.go("#/session").go("#/log").text
    assert own.items() <= values.items()


def test_a_lost_earlier_scenario_only_shortens_the_undo_and_can_be_loaded_again():
    storage, store, first = stored()
    (key,) = links(storage)
    store.save(note(loaded(first, seed=2)), 0)
    storage.values[key] = "壊れた"
    table = store.open("t")
    assert len(table.past) == 1
    store.save(loaded(table), 0)
    assert TableStore(storage).open("t").state.book == first.state.book


def test_a_damaged_head_has_its_scenario_in_the_raw_export_and_in_the_last_good_copy():
    storage, store, table = stored()
    storage.values[HEAD] = storage.values[HEAD][:500]
    assert store.raw("t").startswith(storage.values[HEAD])
    assert all(dump(each.text) in store.raw("t") for each in table.state.book.chapters)
    assert store.last_good_copy("t").state == table.state


def test_the_head_names_the_pictures_of_a_scenario_that_only_undo_reaches():
    _, store, table = stored()
    book, name = table.state.book, "a1" * 32
    book = replace(book, handouts=(replace(book.handouts[0], picture=name),))
    table = store.save(replace(table, state=replace(table.state, book=book)), 0)
    store.save(loaded(table, seed=2), 0)
    assert all(name in text for text in store.texts())


def with_scenario_inside(table, version):
    """The head that a table with one step of undo had before scenarios were kept apart."""
    state, step = encode(table.state), table.past[-1]
    past = [[step.number, diff(state, encode(step.recall()))]]
    fields = json.loads(head.HeadCodec().write(table, 0).text)
    return {HEAD: dump(fields | {"version": version, "state": state, "past": past})}


@pytest.mark.parametrize("version", [1, 2])
def test_an_older_head_opens_whole_and_moves_its_text_out_at_the_next_save(version):
    table = EDITS["far apart"](stored()[2])
    store = TableStore(storage := Failing(old := with_scenario_inside(table, version)))
    assert (states(store.open("t")), storage.values) == (states(table), old)
    store.save(note(store.open("t")), 0)
    assert storage.used() < len(old[HEAD])
    assert states(TableStore(storage).open("t")) == states(note(table))


def test_an_older_head_with_no_room_to_move_its_text_out_is_still_saved():
    table = marked(stored()[2])
    store = TableStore(storage := Failing(with_scenario_inside(table, 2), room=500))
    store.save(note(store.open("t")), 0)
    assert TableStore(storage).open("t").state == table.state


def test_a_later_migration_is_given_whole_states(monkeypatch):
    _, store, table = stored()
    store.save(marked(table), 0)

    def renamed(content):
        book = content["state"]["book"]
        return content | {"state": content["state"] | {"book": book | {"name": f"{len(book['chapters'])}章"}}}

    version = documents.VERSION
    for module in (documents, head):
        monkeypatch.setattr(module, "VERSION", version + 1)
    monkeypatch.setattr(migrations, "MIGRATIONS", {version: renamed})
    store.save(store.open("t"), 0)
    assert [state.book.name for state in states(store.open("t"))] == ["21章"] * 2


@pytest.mark.parametrize(
    "text",
    [
        "\n" * 299_990 + "# 題\n本文",
        "# 題\n本文" + " " * 299_990,
        "\n" * 300_000,
        "あ" * 300_000,
        "## あ\n" * 60_000,
        document(300_000, 2_500, Random(1))[:300_000],
    ],
    ids=["blank before", "blank after", "all blank", "one line", "all headings", "short sections"],
)
def test_any_document_is_stored_backed_up_and_exported(text):
    file = ScenarioFile(None, Book("題", chapters_of(text)))
    TableStore(storage := MemoryStorage()).save(play(new_table("howling"), PutScenario.of(file)), 0)
    (table,) = read_backup(write_backup([TableStore(storage).open("t")]))
    again = read_scenario(write_scenario("howling", scenario_of(table.state)), "howling")
    assert source_of(again.book.chapters) == text
