"""Nothing reaches a player, by loading or by revising, that the GM was not shown first."""

import re
from itertools import count
from random import Random

import pytest

from support.tapper import Tapper
from takumori.base.records import replace, rewrite
from takumori.dice.sources import RandomDice
from takumori.engine.book import Book, Handout
from takumori.engine.events import PLAYERS
from takumori.engine.game import load_game
from takumori.engine.registry import NAMES
from takumori.saves.scenario import write_scenario
from takumori.scenario.excerpts import GiveExcerpt
from takumori.scenario.handouts import DealHandout
from takumori.scenario.loading import PutScenario, blank_scenario, scenario_of
from takumori.scenario.parts import Part
from takumori.scenario.readable import changes_by, rehearse
from takumori.scenario.rehearsal import outlook_of
from takumori.scenario.revision import is_revision
from takumori.scenario_text.scenarios import from_text
from takumori_ui.context import UI
from takumori_ui.scenario_text import loading
from takumori_ui.scenario_text.changes import confirm_revision

ORDINARY = "# 霧の峠\n## 導入\n峠の茶屋で、旅人が消えた。\n## 台所\n鍋に指が浮いている。\n正気度喪失：0/1D3\n"
PHASE = """# 館
## 調査フェイズ
制限ラウンド：3
### 机
指定技能：〈目星〉
情報内容：引き出しに日記がある。
KPメモ：犯人は執事。
"""
HANDOUTS = """# 霧の峠
## 導入
峠の茶屋で、旅人が消えた。日が暮れる前に、峠を越えなければならない。
## HO1
公開情報：あなたは探索者だ。
秘密：旅人からの手紙を隠している。
## エンディング
霧が晴れ、旅人は何も覚えていない。
"""
ANOTHER = """# 海の宿
## 導入
嵐の夜、一行は岬の旅館に閉じ込められる。
## HO1
公開情報：あなたは探索者だ。
秘密：女将を崖から突き落とした。
## エンディング
朝の船が着くが、乗る者はいない。
"""


def table(game_id):
    game = load_game(game_id)
    return game.state().enrol(*game.sample("ja")[1].pcs[:3])


def paste(tapper, text):
    return tapper.go("#/import").fill("import-text", text).tap("import-preview")


def dealt(text=HANDOUTS):
    tapper = paste(Tapper(table("coc6")), text).tap("import-confirm")
    tapper.device.orders.do(DealHandout(tapper.state.book.handouts[0].id, "pc1", "both"))
    return tapper


@pytest.mark.parametrize("game_id", ["coc6", "coc7", "howling", "sengensho"])
def test_an_ordinary_scenario_gives_players_nothing_and_names_no_mechanics(game_id):
    tapper = paste(Tapper(table(game_id)), ORDINARY)
    assert tapper.find("players-read").text.startswith("何もありません。")
    assert tapper.text.index("何もありません。") < tapper.text.index("見出し")
    assert not re.search("フェイズ|クエスト|調査項目|問題は見つかりません", tapper.text)


def test_the_board_leads_and_what_is_found_is_folded_below():
    tapper = paste(Tapper(table("coc6")), PHASE)
    start, later = tapper.find("players-read"), tapper.find("findings-later")
    assert re.findall("机|目星|日記|執事", start.text) == ["机", "目星"]
    assert (re.findall("日記|執事", later.text), "open" in later.attributes) == (["日記"], False)


def test_a_stat_block_shows_its_numbers_and_a_handout_its_sides():
    text = HANDOUTS + "## 番人\nSTR14 CON12 POW10 DEX9 SIZ13\n殴打 40% 1D6\n"
    found = paste(Tapper(table("coc6")), text).find("findings-parts").text
    assert "公開情報 あなたは探索者だ。 秘密 旅人からの手紙" in found
    assert all(each in found for each in ("番人", "STR 14", "POW 10", "殴打", "40", "1D6"))


@pytest.mark.parametrize(
    ("game_id", "block", "shown"),
    [
        ("sengensho", "身体2 感覚4 HP18\n射撃3", "ショット 修正値 1"),
        ("howling", "肉体4 感覚3 HP30 防御2", "防具など 防御 2"),
    ],
)
def test_an_entry_with_no_name_says_what_its_numbers_are(game_id, block, shown):
    assert shown in paste(Tapper(table(game_id)), f"# 題\n## 番人\n{block}").find("findings-parts").text


def test_a_long_text_is_read_once_and_its_field_waits(monkeypatch):
    tapper, texts = dealt(), []
    read = loading.kept_reading
    monkeypatch.setattr(
        loading, "kept_reading", lambda *given, **more: texts.append(read(*given, **more)) or texts[-1]
    )
    long = HANDOUTS + "".join(f"## 部屋{n}\n{'暗い。' * 100}\n" for n in range(50))
    assert "<textarea" not in paste(tapper, ANOTHER + long[len(HANDOUTS) :]).html
    assert len(set(map(id, texts))) == 1
    assert "部屋49" in tapper.tap("テキストを表示").field("import-text").text


@pytest.mark.parametrize("title", ["海の宿", "霧の峠"])
def test_another_scenario_under_the_same_headings_is_new(title):
    tapper = paste(dealt(), ANOTHER.replace("海の宿", title))
    assert tapper.find("新しいシナリオとして").attributes["aria-pressed"] == "true"
    assert tapper.tap("import-confirm").state.deals == ()


def test_a_revision_is_known_by_its_words_whatever_its_title_and_headings():
    old, new = (
        from_text(each, "coc6").file for each in (HANDOUTS, re.sub("(?m)^(#+ .+)", r"\1・改", HANDOUTS))
    )
    assert is_revision(old, new)


def test_a_change_for_a_player_comes_first_with_its_reader_and_both_wordings():
    tapper = paste(dealt(), HANDOUTS.replace("手紙", "鍵"))
    shown = tapper.find("player-changes").text.replace(" ", "")
    assert re.search(
        f"HO1{tapper.state.get('pc1').title}.*変更前旅人からの手紙を.*変更後旅人からの鍵を", shown
    )
    assert "プレイヤーへの変更" in tapper.find("import-confirm").text
    assert "変わりません" in paste(dealt(), HANDOUTS.replace("茶屋", "宿")).find("player-changes").text


@pytest.mark.parametrize("route", ["#/scenario/text", "#/scenario/chapters/chapter3"])
def test_the_editor_shows_such_a_change_before_it_applies_it(route):
    tapper = dealt().go(route)
    before, text = (
        tapper.state,
        HANDOUTS if "text" in route else HANDOUTS[HANDOUTS.index("## HO1") : HANDOUTS.index("## エ")],
    )
    assert tapper.fill("import-text", text.replace("手紙", "鍵")).tap("import-confirm").state == before
    assert 'data-pane="result"' in tapper.html
    assert "鍵" in tapper.tap("import-confirm").state.seen_by("pc1").book.handouts[0].secret


@pytest.mark.parametrize(("old", "new", "asks"), [("手紙", "鍵", True), ("茶屋", "宿", False)])
@pytest.mark.parametrize("way", ["file", "mark"])
def test_a_file_or_a_mark_asks_only_if_players_are_concerned(way, old, new, asks):
    tapper = dealt().go("#/scenario")
    before, file = tapper.state, from_text(HANDOUTS.replace(old, new), "coc6").file
    if way == "file":
        tapper.fill("revise-scenario", ("a.json", write_scenario("coc6", file)))
    else:
        confirm_revision(UI(tapper.device, tapper.app.stage), file)
        tapper.draw()
    assert (tapper.state == before) == asks
    if asks:
        assert new in tapper.find("player-changes").text
        tapper.tap("プレイヤーへの変更")
    assert (scenario_of(tapper.state), tapper.state.deals) == (file, before.deals)


def tokens(value):
    return set(re.findall(r"§\d+§", repr(value)))


def tagged(value, numbers, random=None):
    """With a token of its own in each name and paragraph, or else in some of them."""

    def tag(found):
        spec = found.spec
        is_free = spec and (
            spec.kind == "paragraph" or (found.field == "name" and isinstance(found.owners[-1], Part))
        )
        if not is_free or (random and random.random() > 0.15):
            return found.value
        return f"{found.value * (not random or random.random() < 0.6)}§{next(numbers)}§"

    return rewrite(value, tag)


def tagged_sample(game_id, numbers):
    file = scenario_of(load_game(game_id).sample("ja")[1])
    papers = tuple(
        Handout(f"paper{n}", "新聞記事", "朝刊。", secret)
        for n, secret in enumerate(("船が沈んだ。", "町長は偽者だ。", "井戸は涸れた。"), 1)
    )
    return tagged(replace(file or blank_scenario(game_id), book=Book("館", handouts=papers)), numbers)


def played(game_id, file, random, moves):
    """Each state of some random play."""
    game = load_game(game_id)
    yield (state := rehearse(table(game_id), PutScenario.of(file)))
    for _ in range(moves):
        if not (legal := [each for each in game.legal(state) if "GiveUp" not in each.wire_name]):
            return
        yield (state := game.apply(state, random.choice(legal), RandomDice(random))[0])


def seats(state):
    return {
        viewer: tokens(load_game(state.game_id).view(state, viewer))
        for viewer in (PLAYERS, *(pc.id for pc in state.pcs))
    }


@pytest.mark.parametrize("game_id", ["coc6", "coc7", "cthulhufica"])
@pytest.mark.parametrize("seed", range(3))
def test_play_shows_no_words_that_the_preview_did_not(game_id, seed):
    file = tagged_sample(game_id, count())
    at_start, later = map(tokens, outlook_of(file, game_id))
    *_, state = played(game_id, file, Random(seed), 150)
    seen = set().union(*seats(state).values())
    assert seen - at_start
    assert seen <= at_start | later < tokens(file)


def shuffled(value, random):
    """Its lists of parts lose, repeat and swap entries, and keep their ids in the old places, as a text would."""

    def mix(found):
        changes = {}
        for name, parts in vars(found.value).items():
            if type(parts) is tuple and parts and isinstance(parts[0], Part) and random.random() < 0.5:
                drawn = random.choices(parts, k=len(parts) - random.randrange(2))
                changes[name] = tuple(replace(new, id=old.id) for old, new in zip(parts, drawn, strict=False))
        return replace(found.value, **changes)

    return rewrite(value, mix, strings=False)


@pytest.mark.parametrize("game_id", NAMES)
@pytest.mark.parametrize("seed", range(4))
def test_whatever_a_seat_reads_after_a_revision_it_read_before_or_was_shown(game_id, seed):
    random, numbers = Random(seed), count()
    file = tagged_sample(game_id, numbers)
    *_, state = played(game_id, file, random, 25 * seed)
    for paper, who in (("paper1", "pc1"), ("paper2", "pc2"), ("paper3", PLAYERS)):
        state = rehearse(state, DealHandout(paper, who, "public" if who == PLAYERS else "both"))
    state = rehearse(state, GiveExcerpt(given := f"壁の落書き§{next(numbers)}§", "pc3"))
    before, names, changed = seats(state), {pc.id: pc.title for pc in state.pcs}, 0
    assert not changes_by(state, PutScenario.of(file, revised=True))
    for _ in range(6):
        command = PutScenario.of(tagged(shuffled(file, random), numbers, random), revised=True)
        changes = changes_by(state, command)
        changed += len(changes)
        assert given not in repr(changes)
        for viewer, after in seats(rehearse(state, command)).items():
            own = [
                each
                for each in changes
                if not each.readers or viewer == PLAYERS or names[viewer] in each.readers
            ]
            assert after - before[viewer] <= tokens([each.new and each.new.text for each in own])
            assert before[viewer] - after <= tokens([each.old and each.old.text for each in own])
    assert changed
