"""Scenarios as KPs write them, and revising one in play."""

from pathlib import Path

import pytest

from investigation.tables import SUCCESS, investigator
from support.play import play
from support.scenario_texts import copies, read_back, sample_text
from takumori.base.records import replace
from takumori.games.coc6.state import State
from takumori.scenario.loading import PutScenario, scenario_of
from takumori.scenario.revision import with_old_ids
from takumori.scenario_text.scenarios import from_text
from takumori.systems.investigation import scenario as s
from takumori.systems.investigation.actions import Investigate
from takumori.systems.investigation.board import board_of
from takumori.systems.investigation.flow import StartPhase
from takumori.systems.investigation.sheets import Foe

SAMPLE = sample_text("coc6")
HABITS = sorted((Path(__file__).parent / "texts").iterdir())
AROUND = """題
◆ハンドアウト
HO1 旧友：あなたは旧友だ。
◆調査フェイズ
■甲
{}
■手帳（非公開）
指定技能：目星
■スポットシーン：洞（非公開）
◆エネミー
深きもの STR14 HP13
"""


def read(text):
    return from_text(text, "coc6").file


def first_item(lines):
    return read(AROUND.format(lines)).mechanics.phases[0].items[0]


def test_a_blank_entry_is_known_by_the_word_that_earlier_releases_read():
    """It is the end of the record's id, whatever the class is called now."""
    file = read("題\n◆調査フェイズ\n■スポットシーン：洞\n簡易エネミー：QuickEnemy\n")
    assert file.mechanics.phases[0].scenes[0].foes == (Foe(),)


def test_the_sample_gives_all_that_it_holds():
    file = read(SAMPLE)
    (phase,) = file.mechanics.phases
    assert [bool(each.secret) for each in file.book.handouts] == [True] * 4
    assert [each.side for each in file.sheets] == ["ally", "ally", "enemy"]
    assert (phase.rounds, phase.time, len(phase.items)) == (4, "2時間", 12)
    fields = ("hidden", "trigger", "trap", "bonus", "penalty")
    assert [sum(bool(getattr(item, name)) for item in phase.items) for name in fields] == [3, 2, 4, 2, 2]
    assert sum(item.rank > 1 for item in phase.items) == 3
    (scene,), monster = phase.scenes, file.sheets[2]
    assert (scene.monsters, scene.start, scene.after_round) == ((monster.id,), "locked", 4)
    assert (monster.copies, monster.strength, monster.hp, len(monster.weapons)) == (3, 14, 13, 2)


@pytest.mark.parametrize("path", HABITS, ids=lambda path: path.name)
def test_every_habit_gives_the_same_mechanics(path):
    file, findings = from_text(path.read_bytes(), "coc6")
    (phase,), (slot,), (keeper,) = file.mechanics.phases, file.mechanics.slots, file.sheets
    (works, log), (scene,), (handout,) = phase.items, phase.scenes, file.book.handouts
    assert [each for each in findings if each.kind == "warning"] == []
    assert (phase.rounds, slot.handout, bool(phase.time), bool(handout.secret)) == (3, handout.id, True, True)
    assert (works.skills, works.only, works.tries) == (("機械修理", "目星/2"), (slot.id,), 1)
    assert works.on_opening == (
        s.Boost(amount=20, lasts="phase", skill="図書館", rolls="any"),
        s.Reveal(item=log.id),
    )
    assert (log.skills, log.rank, log.hidden, log.content.count("\n\n")) == (
        ("図書館-20", "母国語"),
        2,
        True,
        1,
    )
    assert log.trap == (s.Shock(whom="party", loss="1/1D6"), s.Boost(amount=-10))
    assert log.trigger == (s.Unlock(scene=scene.id, forced=True),)
    assert {each.sheet for each in log.penalty} == {keeper.id} == set(scene.monsters)
    assert (sum(each.hp for each in log.penalty), sum(each.armour for each in log.penalty)) == (5, 2)
    assert keeper.characteristics() == {"STR": 18, "CON": 15, "SIZ": 12, "INT": 9, "POW": 14, "DEX": 7}
    assert [(each.own_chance, each.damage) for each in keeper.weapons] == [(40, "1D8+DB"), (30, "1D4")]
    assert (keeper.hp, keeper.horror, keeper.value("聞き耳"), bool(keeper.spells)) == (14, "1/1D8", 60, True)
    for language in ("ja", "en"):
        assert with_old_ids(State(), file, read_back(file, "coc6", language))[1] == copies(file)


@pytest.mark.parametrize(
    ("text", "effect"),
    [
        ("SANc 1/1d4+1", s.Shock(loss="1/1D4+1")),
        ("正気度喪失：0 ／ 1D6", s.Shock(loss="0/1D6")),
        ("0/1d3", s.Shock(loss="0/1D3")),
        ("HO1は1d6点のダメージを受ける", s.Harm(whom="for-paper1", formula="1D6")),
        ("耐久力-2", s.Harm(formula="2", bare=True)),
        ("「銀の鍵」を入手する", s.Gain(name="銀の鍵")),
        ("アイテム：「古い地図」", s.Gain(name="古い地図")),
        ("状態「毒」（判定に-10%）", s.Afflict(name="毒", amount=-10)),
        ("「手帳」の調査判定に+20%", s.Boost(amount=20, lasts="phase", item="item2")),
        ("全員の次の判定に20%のペナルティ", s.Boost(whom="party", amount=-20)),
        ("以後、【噂話】の調査判定に+10", s.Boost(lasts="scenario", category="噂話")),
        ("他のロールの成功率が10%減少する", s.Boost(amount=-10, lasts="phase", rolls="any")),
        ("手帳が公開される", s.Reveal(item="item2")),
        ("スポットシーン「洞」を発生させることができるようになる", s.Unlock(scene="scene1")),
        ("「洞」を公開", s.Unlock(scene="scene1")),
        ("敵NPCが強化される", s.Strengthen()),
        ("敵NPCが強化される（攻撃+10%、ダメージ+1D4）", s.Strengthen(chance=10, damage="1D4")),
        ("深きものが2体増える", s.Strengthen(sheet="sheet1", more=2)),
        ("火事が発生", s.Note(text="火事が発生")),
        ("報酬が10%減る", s.Note(text="報酬が10%減る")),
    ],
)
def test_an_effect_is_read_as_it_is_worded(text, effect):
    assert first_item(f"指定技能：目星\nトラップ：{text}").trap == (effect,)


@pytest.mark.parametrize(
    "text", ["目星・図書館", "目星図書館", "《目星》or《図書館》", "spot hidden, Library Use"]
)
def test_skills_are_parted_and_spelt_as_on_the_sheet(text):
    assert first_item(f"指定技能：{text}").skills == ("目星", "図書館")


def test_a_modifier_names_a_skill_or_whoever_has_a_handout():
    modifiers = first_item("指定技能：目星\n補正：HO1は+20%、〈目星〉-10%").modifiers
    assert modifiers == (s.Modifier(20, slot="for-paper1"), s.Modifier(-10, skill="目星"))


@pytest.mark.parametrize("condition", ["2ラウンド経過", "第2ラウンド終了時に公開", "3ラウンド目開始時"])
def test_a_condition_counts_the_rounds_that_have_passed(condition):
    item = first_item(f"指定技能：目星\n公開条件：{condition}")
    assert (item.hidden, item.after_round) == (True, 2)


def test_a_scene_marked_as_forced_waits_for_its_trigger():
    text = AROUND.format("指定技能：目星\nトリガー：「洞」を解放").replace("洞（非公開）", "洞（強制）")
    (phase,) = read(text.replace("◆調査フェイズ", "◆調査フェイズ 全5ラウンド")).mechanics.phases
    assert (phase.rounds, phase.scenes[0].start, phase.scenes[0].after_round) == (5, "locked", None)
    assert phase.items[0].trigger == (s.Unlock(scene="scene1", forced=True),)


def test_the_maps_warnings_have_the_line_of_their_item():
    warnings = [
        each for each in from_text(AROUND.format("指定技能：目星"), "coc6").findings if each.kind == "warning"
    ]
    assert [each.line for each in warnings] == [7, 9]


@pytest.mark.rule("I25")
def test_a_lone_stat_block_is_a_sheet_with_only_the_characteristics_that_it_gives():
    (ghost,) = read("亡霊\nSIZ13 INT15 POW18 DEX12 HP9\n冷たい手 50% 1D6\n回避 40%\n呪文：支配").sheets
    assert ghost.characteristics() == {"SIZ": 13, "INT": 15, "POW": 18, "DEX": 12}
    assert (ghost.name, ghost.unflinching, ghost.value("回避"), ghost.spells) == ("亡霊", True, 40, "支配")


def test_a_revised_text_keeps_progress_drops_what_is_gone_and_shows_what_is_already_earned():
    state = play(
        play(State().enrol(*map(investigator, "甲乙丙")), PutScenario.of(read(SAMPLE))), StartPhase("phase1")
    )
    state = play(state, Investigate("pc1", "item1", "目星"), SUCCESS)
    state = play(state, Investigate("pc2", "item7", "目星"), SUCCESS)
    start, end = SAMPLE.index("■女将の様子"), SAMPLE.index("■潮見表")
    text = (
        f"{SAMPLE[:start]}■天袋\n指定技能：目星\n公開条件：「圭介の部屋」を調査\n内容：空だ。\n{SAMPLE[end:]}"
    )
    file = from_text(text.replace("制限4", "制限5"), "coc6", scenario_of(state)).file
    board = board_of(play(state, PutScenario.of(file, revised=True)))
    assert [item.name for item in board.found()] == ["圭介の部屋"]
    assert {"天袋", "圭介の手帳"} <= {item.name for item in board.pending()}
    assert (board.run.limit, board.run.acted, board.run.drama) == (5, ("pc1", "pc2"), ())
    assert board.leads.keys() <= board.items.keys()


def test_a_slot_keeps_its_handout_when_a_revised_file_numbers_them_otherwise():
    text = AROUND.format("指定技能：目星\n制限：HO1のみ")
    state = play(State(), PutScenario.of(read(text)))
    file = read(text.replace("HO1 旧友：", "HO2 記者：記者だ。\nHO1 旧友："))
    state = play(state, replace(PutScenario.of(file), revised=True))
    (slot,) = state.session.scenario.slots
    assert [each.name for each in state.book.handouts if each.id == slot.handout] == ["HO1 旧友"]
