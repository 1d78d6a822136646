"""Which revised part is which, and so who goes on reading a secret."""

from random import Random

import pytest

from support.play import play
from takumori.base.records import replace, rewrite
from takumori.dice.sources import RandomDice
from takumori.engine.book import Book, Handout, ScenarioFile
from takumori.engine.edits import Remove
from takumori.engine.game import load_game
from takumori.engine.registry import NAMES
from takumori.games.cthulhufica.session import flow, scenario
from takumori.games.cthulhufica.session.knowledge import Grant
from takumori.scenario.handouts import DealHandout
from takumori.scenario.loading import PutScenario, blank_scenario, scenario_of
from takumori.scenario.matching import NewPart, match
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
CULPRIT = "犯人は執事で、凶器は井戸の底にある。"


@pytest.mark.parametrize("new_id", ["", "paper1"])
@pytest.mark.parametrize(
    ("old", "new", "same"),
    [
        (" ".join(WORDS), " ".join(WORDS[:50]), True),
        (" ".join(WORDS), " ".join(WORDS[:49]), False),
        (LETTERS, LETTERS[:51], True),
        (LETTERS, LETTERS[:50], False),
        ("He hid the key there.", "She hides their keys here", False),
        ("1234", "5678", False),
        ("鍵", "鍵", True),
        ("鍵", "毒", False),
        ("", "", True),
        ("", CULPRIT, False),
    ],
    ids=lambda value: str(value)[-8:],
)
def test_a_renamed_part_must_keep_half_of_its_text(old, new, same, new_id):
    found = match([Handout("paper1", "前", secret=old)], [NewPart("後", new, bool(new), new_id)])
    assert found == ({0: 0} if same else {})


def test_a_renamed_part_must_also_have_the_id_or_the_place():
    others = [Handout(f"paper{n}", str(n), text=str(n)) for n in (7, 8, 9)]
    renamed = NewPart("手記", DIARY.secret, True)
    assert match([*others[:2], DIARY], [renamed]) == {0: 2}
    assert match([*others, DIARY], [renamed]) == {}
    assert match([*others, DIARY], [renamed._replace(id="paper1")]) == {0: 3}
    assert match([DIARY], [renamed._replace(id="paper2")]) == {}


def test_a_renamed_handout_is_judged_by_its_front_and_not_by_a_longer_side():
    old = scenario.Handout("handout1", "探偵", DIARY.secret, opening=scenario.Opening(LETTERS))
    assert match([old], [NewPart("刑事", CULPRIT + LETTERS, True, old.id)]) == {}
    assert match([old], [NewPart("刑事", DIARY.secret, True, old.id)]) == {0: 0}


def dealt(game_id, *handouts):
    """The first is in pc1's hands, secret and all."""
    file = replace(blank_scenario(game_id), book=Book("館", handouts=handouts))
    file = replace(file, mechanics=file.mechanics and replace(file.mechanics, name="館"))
    state = load_game(game_id).state().enrol(*load_game(game_id).sample("ja")[1].pcs[:2])
    return play(play(state, PutScenario.of(file)), DealHandout(handouts[0].id, "pc1", "both"))


def as_file(state, file):
    return file


def as_text(state, file):
    spent = [f"{each.prefix}{each.last}" for each in state.serials]
    return from_text(to_text(file, state.game_id), state.game_id, scenario_of(state), spent).file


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
def test_a_renamed_reordered_or_rewritten_handout_stays_with_its_reader(game_id, way):
    state = dealt(game_id, DIARY, LETTER)
    assert held_after(state, way, replace(DIARY, name="手記"), LETTER) == [DIARY.secret]
    assert held_after(state, way, replace(LETTER, id="paper1"), replace(DIARY, id="paper2")) == [DIARY.secret]
    assert held_after(state, way, replace(DIARY, secret="白紙だ。"), LETTER) == ["白紙だ。"]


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
def test_namesakes_that_are_all_rewritten_keep_their_order(way):
    mine, theirs = (replace(each, name="HO") for each in (DIARY, LETTER))
    rewritten = replace(mine, secret="白紙だ。"), replace(theirs, secret=CULPRIT)
    assert held_after(dealt("howling", mine, theirs), way, *rewritten) == ["白紙だ。"]


@every_way
def test_spacing_and_width_do_not_make_another_name(way):
    state = dealt("howling", replace(DIARY, name="HO1 日記"))
    assert held_after(state, way, replace(DIARY, name="ＨＯ１日記", secret="白紙だ。")) == ["白紙だ。"]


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
    assert compare(old, way(state, replace(old, sheets=(replace(sheet, name="影"),)))) == ([], [])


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


@pytest.mark.parametrize("game_id", ["coc6", "cthulhufica"])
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
