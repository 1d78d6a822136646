"""A field that the grammar understands still waits for the KP when the rest of its item could qualify it."""

import pytest

from investigation.tables import SUCCESS, roll, sprung
from investigation.test_offers import seen, shown
from investigation.wordings import AROUND, effects_of, file_with, playing
from support.play import play
from support.scenario_texts import copies, read_back
from support.tapper import Tapper
from takumori.base.records import replace
from takumori.engine.edits import write
from takumori.scenario.loading import PutScenario, scenario_of
from takumori.scenario_text.scenarios import from_text
from takumori.systems.investigation import scenario as s
from takumori.systems.investigation.offers import TakeOffer, waiting
from takumori.systems.investigation.summary import summary


def items_of(text):
    return from_text(text, "coc6").file.mechanics.phases[0].items


@pytest.mark.parametrize(
    "lines",
    [
        "{}\n備考：夜",
        "{}\n\nKPメモ：PLが3人以下",
        "{}\n（KP向け：HO1が裏切っていれば）",
        "{}\nGMメモ：灯りがあれば平気。",
        "{}\n制限：夜のみ",
        "{}\n▼回避条件\n灯りがある",
        "{}\n■解除方法\n灯りがある",
        "{}\n#### 回避条件\n灯りがある",
        "{}\nCondition: at night",
        "{}\n判定：回避",
        "情報内容：暗い。\n{}\n成功時：無傷",
        "{}\nペナルティ：雨になる。\n備考：手袋でダメージを防げる",
        "{}\nボーナス：トラップを避けられる。",
        "情報内容：暗い。\n※イヤホンで聞いた者に以下のトラップ\n{}",
        "情報内容：覗いた者だけがトラップを受ける。\n{}",
        "情報内容：暗い。\n灯りがない場合\n{}",
        "情報内容：暗い。\n※夜のみ\n{}",
    ],
)
def test_words_elsewhere_in_the_item_make_it_an_offer(lines):
    item = file_with(lines.format("トラップ：1D6ダメージ")).mechanics.phases[0].items[0]
    assert item.trap == (s.Harm(formula="1D6", switch="off", words="1D6ダメージ"),)
    assert item.skills == ("目星",)


@pytest.mark.parametrize(
    "lines",
    [
        "情報内容：暗い。\n※KP情報：問い詰めれば白状する。\n{}",
        "ボーナス：正気度を1D3回復\n備考：この効果は夜のみ\n{}",
        "{}\nGMメモ：女将が仕掛けた。訊かれれば認める。",
        "{}\n情報内容：暗い。",
    ],
)
def test_words_about_something_else_do_not(lines):
    assert effects_of(lines.format("トラップ：1D6ダメージ"))[-1] == s.Harm(formula="1D6")


@pytest.mark.parametrize("language", ["ja", "en"])
def test_notes_from_a_form_qualify_nothing_after_an_export(language):
    file = file_with("トラップ：1D6ダメージ")
    file = write(file, ("mechanics", "phases", "phase1", "items", "item1", "notes"), "夜なら効果は無効")
    assert read_back(file, "coc6", language).mechanics == copies(file).mechanics


@pytest.mark.parametrize("words", ["アイテム：鍵没収", "状態：全員盲目", "屋外銀の鍵を入手する"])
def test_a_bare_name_that_the_prose_lacks_is_offered(words):
    (effect,) = effects_of(f"情報内容：銀の鍵がある。\nボーナス：{words}")
    assert s.awaits_kp(effect)


@pytest.mark.parametrize("words", ["アイテム：銀の鍵", "銀の鍵を入手する", "銀の鍵を手に入れる。"])
def test_a_bare_name_that_the_prose_has_is_understood(words):
    assert effects_of(f"情報内容：銀の鍵がある。\nボーナス：{words}") == (s.Gain(name="銀の鍵"),)


@pytest.mark.parametrize(
    "line",
    [
        "ペナルティ：HP+5",
        "ペナルティ：回避+20%",
        "ペナルティ：\n・深きものの装甲+1\n・HP+5",
        "ボーナス：深きもののHP-5、MP-3",
        "ボーナス：深きものの装甲-1、回避-20%",
    ],
)
def test_a_number_that_may_be_a_monsters_does_not_fall_on_investigators(line):
    assert {s.awaits_kp(each) for each in effects_of(line)} == {True}


def test_a_monster_whose_name_ends_as_a_persons_is_still_a_monster():
    text = AROUND.format("ペナルティ：夜には黄衣の使者の耐久力+5").replace("深きもの", "黄衣の使者")
    assert [(type(each), each.hp) for each in items_of(text)[0].penalty] == [(s.Strengthen, 5)]


@pytest.mark.parametrize(
    "trigger",
    ["「手帳」を調査済みの場合、「祭壇」を公開", "夜なら「祭壇」を公開", "夜なら新しい項目が現れる"],
)
def test_a_condition_of_appearing_does_not_get_round_the_triggers_own(trigger):
    lines = f"トリガー：{trigger}\n■祭壇\n指定技能：目星\n公開条件：「甲」のトリガー"
    first, altar, *_ = items_of(AROUND.replace("■祭壇", "■井戸").format(lines))
    (reveal,) = (each for each in first.trigger if isinstance(each, s.Reveal))
    assert reveal.item == altar.id
    assert reveal.is_offer or reveal.when.kind == "opened"


def test_a_word_to_the_kp_within_an_effect_never_reaches_players():
    lines = (
        "補正：夜間は-10%。KPは双子を伏せる\nボーナス：〈回避〉+10%。KPは双子だと明かさない\n"
        "トラップ：\n・2点のダメージ（PLには伏せる。双子が毒を盛った）\n・双子は笑う"
    )
    state = sprung(roll(playing(lines), "pc1", "item1", SUCCESS))
    offers = waiting(state)
    assert len(offers) == 2
    tapper = Tapper(state, "#/session")
    assert "双子は笑う" in tapper.text
    for offer in offers:
        state = play(state, TakeOffer(offer.id))
        tapper.tap("take-offer")
    assert state.get("pc1").wounds == 2
    assert "双子" not in seen(state) + tapper.tap("プレイヤーに見せる").go("#/log").text
    assert shown(state) == ["手帳"]


@pytest.mark.parametrize(
    ("line", "effect"),
    [
        ("補正：「」（補正：+20%／技能：目星）", s.Modifier(20, skill="目星")),
        ('Modifiers: ""', s.Modifier()),
        ("ボーナス：アイテム「日記「下」」（対象：全員）", s.Gain(whom="party", name="日記「下」")),
        ("補正：泥", replace(s.Modifier(name="泥"), switch="off", words="泥")),
    ],
)
def test_what_the_last_release_wrote_is_not_lost(line, effect):
    assert effects_of(line) == (effect,)


@pytest.mark.parametrize("head", ["【調査項目{}】", "■調査項目{}："])
def test_boxed_labels_on_lines_of_their_own_stay_with_their_item(head):
    first, second = items_of(
        f"題\n【調査フェイズ】\n制限ラウンド：3\n{head.format('A')}記録\n【指定技能】目星\n【情報内容】\n落盤だ。\n"
        f"【トリガー】\n・調査項目Bを公開\n{head.format('B')}坑道\n【指定技能】追跡\n【情報内容】\n爪痕だ。\n"
        "【トラップ】\n・HP-1\n【報酬】\n正気度を1D6回復"
    )
    assert (first.name, first.content, first.on_opening) == ("記録", "落盤だ。", (s.Reveal(item=second.id),))
    assert (second.name, second.content, second.hidden) == ("坑道", "爪痕だ。", True)
    assert second.on_opening == (s.Harm(formula="1", bare=True),)


def test_a_card_keeps_the_order_of_its_sentences():
    state = sprung(
        roll(playing("トラップ：暗い。1D6のダメージ。ただし灯りで無効。"), "pc1", "item1", SUCCESS)
    )
    text = Tapper(state, "#/session").text
    assert text.index("暗い。") < text.index("1D6のダメージ") < text.index("ただし灯りで無効")


def test_the_case_file_does_not_say_that_the_opener_took_what_another_did():
    state = sprung(roll(playing("トラップ：最も重い者は2点のダメージ"), "pc1", "item1", SUCCESS))
    text = summary(play(state, TakeOffer("o1", ("pc3",))), "ja")
    (line,) = (each for each in text.split("\n") if "最も重い者" in each)
    assert "太郎" not in line


@pytest.mark.parametrize(
    ("words", "wounds"), [("転べば3点のダメージ", [3]), ("3点のダメージ", [3]), ("なし", [])]
)
def test_an_offer_that_waits_follows_a_revision(words, wounds):
    lines = "ボーナス：夜ならMPを1回復\nトラップ：{}"
    state = sprung(roll(playing(lines.format("転べば2点のダメージ")), "pc1", "item1", SUCCESS))
    file = from_text(AROUND.format(lines.format(words)), "coc6", scenario_of(state)).file
    state = play(state, PutScenario.of(file, revised=True))
    bonus, *traps = waiting(state)
    assert (bonus.id, state.get("pc1").wounds) == ("o1", 0)
    assert [play(state, TakeOffer(each.id)).get("pc1").wounds for each in traps] == wounds


def test_a_loss_of_every_round_can_be_taken_until_it_is_dismissed():
    state = sprung(roll(playing("トラップ：毎ラウンド1点のダメージ"), "pc1", "item1", SUCCESS))
    tapper = Tapper(state, "#/session").tap("take-offer").tap("take-offer").tap("見送る")
    assert (tapper.state.get("pc1").wounds, waiting(tapper.state)) == (2, [])


def test_an_exports_bare_reason_keeps_its_modifier_and_qualifies_no_other():
    bare, other = effects_of("補正：\n・泥\n・「」（補正：+20%／技能：目星）")
    assert (bare.name, bare.amount, bare.is_offer) == ("泥", 10, True)
    assert other == s.Modifier(20, skill="目星")
