"""What one entry of a sheet takes from another survives namesakes, renaming and deleting."""

import pytest

from support.play import play
from support.tapper import Tapper
from takumori.base.errors import Error
from takumori.engine.edits import Edit, Remove
from takumori.games.coc6 import state as coc6_state
from takumori.games.coc6.sheet import character as coc6
from takumori.games.cthulhufica import state as cthulhufica_state
from takumori.games.cthulhufica.sheet.assets import Asset, Combo, Variant
from takumori.games.cthulhufica.sheet.character import Burster, Speciality
from takumori.games.sengensho import plans
from takumori.games.sengensho.character import Hero, Move, Skill
from takumori.games.sengensho.state import State
from takumori.systems.percentile.growth import RemoveSkill

PC = ("characters", "pc1")
DODGE = Skill("回避", level=4, trait="sense")
HERO = State().enrol(Hero(name="甲", skills=(DODGE,), moves=(Move("紙一重", "dodge", "sense", "回避"),)))
BURSTER = cthulhufica_state.State().enrol(
    Burster(
        name="乙",
        specialities=(Speciality("民俗学", "knowledge", 3),),
        assets=(Asset("a", "炎"),),
        combos=(
            Combo("c", "紙一重", skill="knowledge", speciality="民俗学", variants=(Variant(80, ("a",)),)),
        ),
    )
)
INVESTIGATOR = coc6_state.State().enrol(
    coc6.Investigator(name="丙", skills=(coc6.Skill("居合", 60),), weapons=(coc6.Weapon("紙一重", "居合"),))
)


def move_value(state):
    hero = state.get("pc1")
    return plans.value_of(hero, plans.plan_of(hero.moves[-1]))


@pytest.mark.parametrize(
    ("state", "command"),
    [
        (HERO, Remove((*PC, "skills", 0))),
        (HERO, Edit((*PC, "skills", 0, "name"), "")),
        (BURSTER, Remove((*PC, "specialities", 0))),
        (BURSTER, Remove((*PC, "assets", "a"))),
        (INVESTIGATOR, RemoveSkill("pc1", "居合")),
    ],
)
def test_what_another_entry_uses_is_kept_and_the_refusal_names_it(state, command):
    with pytest.raises(Error) as refused:
        play(state, command)
    assert "紙一重" in refused.value.text.render("ja")


def test_a_skill_goes_once_its_move_has_let_go_of_it():
    tapper = Tapper(HERO, "#/characters/pc1/edit").tap("回避").tap("削除")
    assert "「回避」は紙一重で使っています" in tapper.text
    freed = play(tapper.state, Edit((*PC, "moves", 0, "skill"), ""))
    assert play(freed, Remove((*PC, "skills", 0))).get("pc1").skills == ()


def test_a_copy_of_a_skill_can_be_renamed_or_deleted_and_leaves_the_moves_alone():
    tapper = Tapper(HERO, "#/characters/pc1/edit").tap("回避").tap("複製")
    for command in (Edit((*PC, "skills", 1, "name"), "跳躍"), Remove((*PC, "skills", 1))):
        assert play(tapper.state, command).get("pc1").moves == HERO.get("pc1").moves


def test_renaming_keeps_the_level_of_what_names_it():
    narrow = play(HERO, Edit((*PC, "moves", 0, "skill"), "回避／弾幕"))
    assert move_value(play(narrow, Edit((*PC, "skills", 0, "name"), "見切り"))) == 6
    burster = play(BURSTER, Edit((*PC, "specialities", 0, "name"), "伝承")).get("pc1")
    assert burster.level("knowledge", burster.combos[0].speciality) == 3


@pytest.mark.rule("S1")
@pytest.mark.parametrize("levels", [(1, 5), (5, 1)])
def test_each_skill_of_one_name_rolls_its_own_level_and_the_name_takes_the_highest(levels):
    hero = State().enrol(Hero(skills=tuple(Skill("感知", level=n) for n in levels))).get("pc1")
    assert tuple(plans.value_of(hero, plans.plan_of(own)) - hero.body for own in hero.skills) == levels
    assert (hero.level("感知"), hero.variables()["感知"]) == (5, "5")
    burster = Burster(specialities=tuple(Speciality("民俗学", "knowledge", n) for n in levels))
    assert (burster.level("knowledge", "民俗学"), burster.variables()["知識：民俗学"]) == (5, "5")


def test_a_new_move_takes_the_skill_that_is_named_after_its_kind():
    state = State().enrol(Hero(name="甲", skills=(Skill("ショット", level=2, trait="will"), DODGE)))
    tapper = Tapper(state, "#/characters/pc1/edit").tap("戦闘の行動を追加")
    assert move_value(tapper.state) == 4
    dodge = play(tapper.state, Edit((*PC, "moves", 0, "kind"), "dodge"))
    assert dodge.get("pc1").moves == (Move(kind="dodge", trait="sense", skill="回避"),)
    assert move_value(play(dodge, Edit((*PC, "moves", 0, "kind"), "guard"))) == 2


def test_a_skill_that_was_picked_by_hand_stays_with_its_move():
    state = State().enrol(Hero(skills=(Skill("飛行"), DODGE), moves=(Move(skill="飛行"),)))
    assert play(state, Edit((*PC, "moves", 0, "kind"), "dodge")).get("pc1").moves[0].skill == "飛行"


@pytest.mark.parametrize(("name", "chance"), [("拳銃", 20), ("居合", 60), ("石ころ", 0)])
def test_a_new_weapon_takes_the_skill_that_it_is_named_after(name, chance):
    state = play(INVESTIGATOR, Edit((*PC, "weapons", 0, "skill"), ""))
    sheet = play(state, Edit((*PC, "weapons", 0, "name"), name)).get("pc1")
    assert sheet.chance_with(sheet.weapons[0]) == chance


def test_a_new_reaction_combo_is_a_dodge():
    state = cthulhufica_state.State().enrol(Burster(combos=(Combo("c"),)))
    assert play(state, Edit((*PC, "combos", "c", "timing"), "reaction")).get("pc1").combos[0].skill == "dodge"
