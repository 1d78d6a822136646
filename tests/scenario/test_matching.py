"""Which revised part is which, and so who goes on reading a secret."""

from random import Random

import pytest

from support.play import play
from takumori.base.records import replace, rewrite
from takumori.dice.sources import RandomDice
from takumori.engine.book import Book, Chapter, Handout, ScenarioFile
from takumori.engine.edits import Remove
from takumori.engine.game import load_game
from takumori.engine.registry import NAMES
from takumori.games.cthulhufica.session import flow, scenario
from takumori.games.cthulhufica.session.knowledge import Grant
from takumori.scenario import matching
from takumori.scenario.handouts import DealHandout
from takumori.scenario.loading import PutScenario, blank_scenario, scenario_of
from takumori.scenario.matching import match_parts
from takumori.scenario.npcs import sheet_named
from takumori.scenario.parts import Part, parts_in
from takumori.scenario.revision import compare, with_old_ids
from takumori.scenario_text.scenarios import from_text, to_text
from takumori.systems.investigation.board import with_progress
from takumori.systems.investigation.scenario import Item, Phase, Reveal, Scenario, Strengthen

WORDS = [f"word{n}" for n in range(100)]
LETTERS = "".join(chr(ord("一") + n) for n in range(101))
DIARY = Handout("paper1", "日記", secret="主人は毎晩、地下室へ降りていく。")
LETTER = Handout("paper2", "手紙", secret="遺言状はすり替えられた。")
MENDED = DIARY.secret.replace("毎晩", "夜ごと")
CULPRIT = "犯人は執事で、凶器は井戸の底にある。"


def matched(olds, news):
    """The position among `olds` of each of `news`, or None. Both are numbered afresh, as texts are."""
    kind = "chapters" if isinstance(olds[0], Chapter) else "handouts"
    old, new = (
        ScenarioFile(book=Book(**{kind: tuple(replace(each, id=str(n)) for n, each in enumerate(parts))}))
        for parts in (olds, news)
    )
    found = {at[0].id: int(was[0].id) for at, was in match_parts(old, new).items()}
    return [found.get(str(n)) for n in range(len(news))]


@pytest.mark.parametrize(
    ("old", "new", "in_name", "renamed"),
    [
        (CULPRIT, CULPRIT, True, True),
        (CULPRIT, CULPRIT.replace("井", "丼"), True, True),
        (CULPRIT, CULPRIT + DIARY.secret, True, False),
        (CULPRIT + DIARY.secret + LETTERS, CULPRIT, True, False),
        (CULPRIT, DIARY.secret, False, False),
        ("あなたは犯人だ。", "あなたは探偵だ。", True, False),
        (" ".join(WORDS), " ".join(WORDS[1:]), True, True),
        ("He hid the key there.", "She burnt all of the letters.", False, False),
        ("1234", "5678", False, False),
        ("鍵", "鍵", True, True),
        ("鍵", "毒", False, False),
        ("", CULPRIT, True, False),
    ],
    ids=lambda value: str(value)[-8:],
)
def test_a_part_is_known_by_its_words_and_needs_more_of_them_when_renamed(old, new, in_name, renamed):
    for name, same in (("前", in_name), ("後", renamed)):
        assert matched([Handout("", "前", secret=old)], [Handout("", name, secret=new)]) == [
            0 if same else None
        ]


def test_a_renamed_handout_with_the_same_front_and_another_secret_is_new():
    old = replace(DIARY, text=LETTERS)
    assert matched([old], [replace(old, name="手記", secret=CULPRIT)]) == [None]
    assert matched([replace(old, secret="")], [replace(old, name="手記")]) == [None]


@pytest.mark.parametrize("front", ["", LETTERS])
def test_namesakes_may_be_added_deleted_swapped_or_replaced(front):
    a, b, c = (Handout("", "新聞記事", front, secret) for secret in (DIARY.secret, LETTER.secret, CULPRIT))
    assert matched([a], [b, a]) == [None, 0]
    assert matched([a, b], [b]) == [1]
    assert matched([a, b], [b, a]) == [1, 0]
    assert matched([a, b], [c, b]) == [None, 1]
    assert matched([a, b], [c]) == [None]
    assert matched([a, b], [b, replace(a, secret=a.secret.replace("晩", "夜"))]) == [1, 0]


def test_renumbered_handouts_go_with_their_words():
    a, b, c = (
        Handout("", "", "あなたは探索者だ。", secret) for secret in (DIARY.secret, LETTER.secret, CULPRIT)
    )
    old, new = ([replace(each, name=f"HO{n}") for n, each in enumerate(hos)] for hos in ((a, b), (c, a, b)))
    assert matched(old, new) == [None, 0, 1]


def monsters(*numbers, title="館", stats="STR{}"):
    chapters = [Chapter("", title, depth=1)]
    for n in numbers:
        chapters += (
            Chapter("", f"怪物{n}", f"{n}" * 9, 2),
            Chapter("", "ステータス", stats.format(n), 3),
        )
    return chapters


@pytest.mark.parametrize("stats", ["STR{}", "同上"])
def test_chapters_of_one_name_are_told_apart_by_what_they_stand_under(stats):
    old = monsters(1, 2, 3, stats=stats)
    assert matched(old, monsters(3, 4, 1, title="塔", stats=stats)) == [0, 5, 6, None, None, 1, 2]
    assert matched(old, monsters(2, 3, stats="CON{}")) == [0, 3, 4, 5, 6]
    old[3] = replace(old[3], name="影")
    assert matched(old, monsters(2, stats="CON{}")) == [0, 3, 4]


def test_an_edit_to_a_long_document_compares_only_what_changed(monkeypatch):
    calls = []
    monkeypatch.setattr(matching, "share", lambda *texts: calls.append(texts) or 1)
    old = monsters(*range(750))
    new = [*old[:701], replace(old[701], name="影", text="別の影。"), *old[702:]]
    assert matched(old, new) == [*range(1501)]
    assert len(calls) < 10


def dealt(game_id, *handouts):
    """The first is in pc1's hands, secret and all."""
    file = replace(blank_scenario(game_id), book=Book("館", handouts=handouts))
    file = replace(file, mechanics=file.mechanics and replace(file.mechanics, name="館"))
    state = load_game(game_id).state().enrol(*load_game(game_id).sample("ja")[1].pcs[:2])
    return play(play(state, PutScenario.of(file)), DealHandout(handouts[0].id, "pc1", "both"))


def as_file(state, file):
    return file


def as_text(state, file):
    return from_text(to_text(file, state.game_id), state.game_id, scenario_of(state), whole=True).file


def held_after(state, way, *handouts):
    """What pc1 can read after a revision, which the preview must have foretold."""
    old = scenario_of(state)
    new = way(state, replace(old, book=replace(old.book, handouts=handouts)))
    held = play(state, PutScenario.of(new, revised=True)).seen_by("pc1").book.handouts
    assert (old.book.handouts[0] in compare(old, new).gone) == (not held)
    return [each.secret for each in held]


every_way = pytest.mark.parametrize("way", [as_file, as_text])


@every_way
@pytest.mark.parametrize("game_id", NAMES)
def test_a_renamed_reordered_or_corrected_handout_stays_with_its_reader(game_id, way):
    state = dealt(game_id, DIARY, LETTER)
    assert held_after(state, way, replace(DIARY, name="手記"), LETTER) == [DIARY.secret]
    assert held_after(state, way, replace(LETTER, id="paper1"), replace(DIARY, id="paper2")) == [DIARY.secret]
    assert held_after(state, way, replace(DIARY, secret=MENDED), LETTER) == [MENDED]
    assert held_after(state, way, replace(DIARY, secret=CULPRIT), LETTER) == []


@every_way
@pytest.mark.parametrize("game_id", NAMES)
@pytest.mark.parametrize("old", [DIARY, Handout("paper1", "地図"), Handout("paper1", "番号", secret="4649")])
def test_a_new_handout_under_an_old_id_has_no_reader(game_id, way, old):
    assert (
        held_after(dealt(game_id, old, LETTER), way, Handout("paper1", "真相", secret=CULPRIT), LETTER) == []
    )


@every_way
def test_namesakes_are_told_apart_by_their_texts(way):
    state, other = dealt("howling", DIARY), replace(DIARY, secret=CULPRIT)
    assert held_after(state, way, other, replace(DIARY, id="paper2")) == [DIARY.secret]
    assert held_after(state, way, other, replace(LETTER, name=DIARY.name)) == []
    # Their longest texts are the same, and only the secrets differ.
    mine, theirs = (replace(each, name="HO", text=LETTERS) for each in (DIARY, LETTER))
    swapped = replace(theirs, id="paper1"), replace(mine, id="paper2")
    assert held_after(dealt("howling", mine, theirs), way, *swapped) == [DIARY.secret]


@every_way
def test_namesakes_that_are_all_rewritten_are_new(way):
    mine, theirs = (replace(each, name="HO") for each in (DIARY, LETTER))
    rewritten = replace(mine, secret="白紙だ。"), replace(theirs, secret=CULPRIT)
    assert held_after(dealt("howling", mine, theirs), way, *rewritten) == []


@every_way
def test_spacing_and_width_do_not_make_another_name(way):
    state = dealt("howling", replace(DIARY, name="HO1 日記"))
    assert held_after(state, way, replace(DIARY, name="ＨＯ１日記", secret=DIARY.secret + CULPRIT)) == [
        DIARY.secret + CULPRIT
    ]


def test_a_text_may_unbracket_a_name_and_move_the_part():
    others = [Handout(f"paper{n}", str(n), text=str(n)) for n in (6, 7, 8, 9)]
    state = dealt("howling", replace(DIARY, name="古い【日記】"), *others)
    assert held_after(state, as_text, *others, replace(DIARY, name="古い日記")) == [DIARY.secret]


@pytest.mark.parametrize("caption", ["", "館の見取り図"])
def test_another_picture_under_an_old_id_has_no_reader(caption):
    old = Handout("paper1", "一階", caption, picture="a" * 64)
    state, renamed = dealt("howling", old), replace(old, name="地下")
    assert held_after(state, as_file, renamed) == held_after(state, as_text, renamed) == [""]
    assert held_after(state, as_file, replace(renamed, picture="b" * 64)) == []


@every_way
@pytest.mark.parametrize("game_id", NAMES)
def test_a_renamed_enemy_with_only_its_figures_is_the_same(game_id, way):
    game = load_game(game_id)
    sheet = replace(game.sample("ja")[1].pcs[0], id="sheet1", name="狼", side="enemy", notes="", palette="")
    state = game.state(book_sheets=(sheet,))
    old = scenario_of(state)
    assert not compare(old, way(state, replace(old, sheets=(replace(sheet, name="影"),)))).gone


@every_way
def test_a_renamed_phase_that_gains_an_introduction_is_known_by_its_items(way):
    day = Phase("phase1", "昼", items=(Item("item1", "書斎の机"), Item("item2", "金庫")))
    state = play(load_game("coc6").state(), PutScenario(Scenario("館", phases=(day,))))
    old, renamed = scenario_of(state), replace(day, name="朝", intro=CULPRIT)

    def gone(phase):
        return compare(old, way(state, replace(old, mechanics=Scenario("館", phases=(phase,))))).gone

    assert not gone(renamed)
    assert gone(replace(renamed, items=(Item("item1", "祭壇"),)))


def knowing(quest):
    state = load_game("cthulhufica").sample("ja")[1]
    file = scenario_of(state)
    file = replace(file, mechanics=replace(file.mechanics, quests=(*file.mechanics.quests, quest)))
    for command in (PutScenario.of(file), flow.Begin(), Grant("pc1", quest.key)):
        state = load_game("cthulhufica").apply(state, command, RandomDice(Random(0)))[0]
    return state, file


def secrets_after(state, file, quest):
    file = replace(file, mechanics=replace(file.mechanics, quests=(*file.mechanics.quests[:-1], quest)))
    view = load_game("cthulhufica").view(play(state, PutScenario.of(file, revised=True)), "pc1")
    return {each.secret for each in view.session.scenario.quests}


@pytest.mark.parametrize("quest_id", ["quest99", "diary"])
def test_a_new_quest_inherits_nothing_even_from_one_that_was_deleted(quest_id):
    old, new = (
        scenario.Quest(quest_id, "日記", secret=DIARY.secret),
        scenario.Quest(quest_id, "真相", secret=CULPRIT),
    )
    state, file = knowing(old)
    assert DIARY.secret in secrets_after(state, file, replace(old, name="手記"))
    assert CULPRIT not in secrets_after(state, file, new)
    deleted = play(state, Remove(("session", "scenario", "quests", quest_id)))
    assert CULPRIT not in secrets_after(deleted, file, new)


def test_a_handwritten_id_that_came_with_a_revision_serves_the_next_one():
    state, file = knowing(scenario.Quest("diary", "日記", secret=DIARY.secret))
    letter = scenario.Quest("letter", "手紙", secret=LETTER.secret)
    file = replace(file, mechanics=replace(file.mechanics, quests=(*file.mechanics.quests, letter)))
    state = play(play(state, PutScenario.of(file, revised=True)), Grant("pc1", letter.key))
    assert LETTER.secret in secrets_after(state, file, replace(letter, name="遺書"))


def test_the_preview_counts_a_quest_that_goes():
    old = scenario_of(load_game("cthulhufica").sample("ja")[1])
    first, *rest = old.mechanics.quests
    assert compare(old, replace(old, mechanics=replace(old.mechanics, quests=tuple(rest)))) == ([first], [])


@pytest.mark.parametrize("game_id", ["coc6", "coc7", "cthulhufica"])
@pytest.mark.parametrize("seed", range(3))
def test_a_file_with_its_ids_shuffled_changes_nothing_in_play(game_id, seed):
    game, random = load_game(game_id), Random(seed)
    state = game.sample("ja")[1]
    file = scenario_of(state)
    ids = sorted({part.id for part in parts_in(file).values()})
    others = dict(zip(ids, random.sample(ids, len(ids)), strict=True))

    def shuffled(found):
        if isinstance(found.value, Part):
            return replace(found.value, id=others[found.value.id])
        if target := found.target:
            return found.value.removesuffix(target.id) + others[target.id]
        return found.value

    revised = rewrite(file, shuffled)
    assert revised != file
    assert scenario_of(play(state, PutScenario.of(revised, revised=True))) == file


def test_a_strengthened_monster_stays_so_when_a_file_renumbers_the_sheets():
    game = load_game("coc6")
    ghoul, hound = (game.character(f"sheet{n}", name, "enemy") for n, name in ((1, "食屍鬼"), (2, "猟犬")))
    state = with_progress(
        game.state(book_sheets=(ghoul, hound)), strengths=(Strengthen(sheet=ghoul.id, hp=5),)
    )
    swapped = replace(hound, id=ghoul.id), replace(ghoul, id=hound.id)
    state = play(state, PutScenario(sheets=swapped, revised=True))
    assert sheet_named(state, state.session.progress.strengths[0].sheet).name == "食屍鬼"


def renumbered(old, new):
    files = (ScenarioFile(Scenario(phases=phases)) for phases in (old, new))
    return with_old_ids(load_game("coc6").state(), *files)[1].mechanics.phases


def test_the_links_of_a_copied_phase_mean_its_own_items():
    day = Phase("phase1", "昼", items=(Item("item1", "机", trigger=(Reveal(item="item1"),)),))
    first, copy = renumbered((day,), (day, replace(day, id="phase2", name="夜")))
    assert first == day
    assert copy.items[0].trigger[0].item == copy.items[0].id != "item1"


def test_a_link_to_nothing_does_not_come_to_reveal_something():
    desk, safe = Item("item1", "机"), Item("item2", "金庫", hidden=True)
    new = replace(desk, trigger=(Reveal(item="item2"),)), replace(safe, id="item3")
    (phase,) = renumbered((Phase("phase1", items=(desk, safe)),), (Phase("phase1", items=new),))
    assert [item.id for item in phase.items] == ["item1", "item2"]
    assert phase.items[0].trigger[0].item not in ("item1", "item2")
