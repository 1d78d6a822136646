"""What the app asks for, rather than assume."""

from support.party import Party
from support.tapper import Tapper
from takumori.games.sengensho.character import Hero
from takumori.games.sengensho.state import State


def adding():
    return Tapper(State().enrol(Hero(name="すず")), "#/characters/pc1/edit").tap("スキルを追加")


def test_a_suggested_skill_comes_with_the_texts_trait():
    (skill,) = adding().tap("感知／視覚").tap("追加").state.get("pc1").skills
    assert (skill.name, skill.speciality, skill.trait) == ("感知", "視覚", "sense")


def test_any_other_waits_for_its_trait():
    app = adding().fill("名前", "料理")
    assert "よく使う特性値を選んでください" in app.text
    assert app.tap("知性").tap("追加").state.get("pc1").skills[0].trait == "intellect"


def test_a_move_takes_the_trait_of_its_skill():
    app = adding().tap("感知／視覚").tap("追加").tap("戦闘の行動を追加").tap("感知／視覚")
    assert app.state.get("pc1").moves[0].trait == "sense"


def test_a_spell_waits_for_its_trait_too():
    app = adding().tap("閉じる").tap("能力・スペルを追加").fill("名前", "夢想").fill("消費霊力", "4")
    assert not app.tap("追加").state.get("pc1").powers
    (power,) = app.tap("意志").tap("追加").state.get("pc1").powers
    assert (power.name, power.cost, power.trait) == ("夢想", 4, "will")


def called(*names):
    state = State().enrol(*(Hero(name=name) for name in names))
    return Party(Tapper(state, "#/session").tap("この判定を求める").state)


def test_a_called_player_is_led_straight_to_the_dice():
    party = called("すず")
    party.seat("pc1", "#/roll").tap("判定を求められています").tap("way-usual")
    party.wait()
    assert party.gm.state.attempts


def test_a_fight_closes_the_calls_that_are_answered_and_no_others():
    gm = called("すず", "岩鉄").gm
    assert gm.go("#/combat").tap("戦闘開始").state.calls
    gm.tap("取り消す").go("#/session").tap("残り全員ぶん振る").go("#/combat").tap("戦闘開始")
    assert (gm.state.calls, gm.state.attempts) == ((), ())
