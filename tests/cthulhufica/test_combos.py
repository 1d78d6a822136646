import pytest

from cthulhufica.sessions import flat_asset
from support.play import play, play_logged, with_character
from takumori.base.errors import Error
from takumori.base.records import replace, specs
from takumori.effects.clauses import Clause
from takumori.effects.formulas import check_amount
from takumori.engine.character import Status
from takumori.engine.edits import Edit
from takumori.games.cthulhufica.combat.actions import RestoreUses, RollCheck
from takumori.games.cthulhufica.settings import Settings
from takumori.games.cthulhufica.sheet.assets import Asset, Combo, Variant
from takumori.games.cthulhufica.sheet.character import Burster, Speciality, collapse_bonus, next_step
from takumori.games.cthulhufica.sheet.combos import combo_refusal, reckon
from takumori.games.cthulhufica.state import State


def owner(*assets, **sheet):
    return Burster(assets=tuple(replace(a, id=f"a{n}") for n, a in enumerate(assets)), **sheet)


def everything(character, **combo):
    return Combo(assets=tuple(asset.id for asset in character.assets), **combo)


def reckoned(*assets, settings=None, **sheet):
    character = owner(*assets, **sheet)
    return reckon(character, everything(character), settings or Settings())


@pytest.mark.rule("C1")
def test_a_combo_rolls_the_authors_example_and_pays_afterwards():
    hero = owner(
        flat_asset(dice="LV+1", level=2, cost=15),
        flat_asset(critical="-3", cost=6),
        body=7,
        melee=4,
        collapse=100,
    )
    faces = (1, 3, 4, 10, 9, 8, 4, 7, 5, 6, 2, 1, 1, 1, 7, 5, 4, 5)
    state, events = play_logged(State().enrol(hero), RollCheck("pc1", everything(hero), 29), *faces)
    assert (events[0].roll.command, events[0].roll.total, events[0].roll.success) == ("13DX7+4>=29", 29, True)
    assert [part.amount for part in events[0].parts] == [7, 3, 3, -3, 4]
    assert (state.get("pc1").collapse, state.get("pc1").bonus_dice) == (121, 4)


@pytest.mark.rule("C1")
def test_specialities_abilities_and_statuses_enter_a_check():
    hero = Burster(
        mind=3,
        knowledge=1,
        specialities=(Speciality("UMA", "knowledge", 4),),
        statuses=(Status("x", modifier=-1),),
    )
    combos = [Combo(skill="knowledge", speciality=name) for name in ("ＵＭＡ", "law")] + [Combo(skill="mind")]
    assert [reckon(hero, combo, Settings()).check.command for combo in combos] == [
        "2DX10+4",
        "2DX10+1",
        "2DX10",
    ]


@pytest.mark.rule("C2", "C5")
@pytest.mark.parametrize(
    ("assets", "floors", "critical"),
    [
        ([flat_asset(critical="-20")], "highest", 2),
        ([flat_asset(critical="+1")], "highest", 11),
        ([flat_asset(critical="-1", floor=7)], "highest", 9),
        ([flat_asset(critical="-3", floor=7), flat_asset(critical="-2")], "lowest", 7),
        ([flat_asset(critical="-3", floor=8), flat_asset(critical="-3", floor=6)], "highest", 8),
        ([flat_asset(critical="-3", floor=8), flat_asset(critical="-3", floor=6)], "lowest", 6),
    ],
)
def test_the_critical_value_stops_at_its_floor(assets, floors, critical):
    assert reckoned(*assets, settings=Settings(floors=floors)).check.critical == critical


@pytest.mark.rule("C3")
def test_an_empty_pool_fails_unrolled_and_still_costs():
    hero = owner(flat_asset(dice="-1", cost=3), melee=9)
    state, events = play_logged(State().enrol(hero), RollCheck("pc1", everything(hero), 1))
    assert (events[0].roll.success, state.get("pc1").collapse) == (False, 3)


@pytest.mark.rule("C3")
@pytest.mark.parametrize(("all_ones", "total"), [("ordinary", 9), ("fumble", 0)])
def test_all_ones_follows_the_setting(all_ones, total):
    state = State(settings=Settings(all_ones=all_ones)).enrol(Burster(body=2, melee=8))
    assert play_logged(state, RollCheck("pc1", Combo()), 1, 1)[1][0].roll.total == total


@pytest.mark.rule("C4")
def test_the_collapse_bonus_and_its_next_step():
    collapses = (0, 59, 60, 79, 80, 120, 399, 400, 999)
    assert [collapse_bonus(c) for c in collapses] == [0, 0, 1, 1, 2, 4, 17, 18, 18]
    assert [next_step(c) for c in collapses] == [60, 60, 80, 80, 100, 140, 400, None, None]
    assert Burster(side="enemy", burster=False, collapse=120).bonus_dice == 0


@pytest.mark.rule("C6")
@pytest.mark.parametrize(
    ("asset", "fits"),
    [
        (Asset(), True),
        (Asset(skills=("ranged", "melee")), True),
        (Asset(skills=("body",)), True),
        (Asset(skills=("dodge", "mind")), False),
        (Asset(timing="minor"), False),
        (flat_asset(uses=1, used=1), False),
        (Asset(from_collapse=80), False),
    ],
)
def test_what_combines_with_a_melee_major(asset, fits):
    hero = owner(asset)
    assert (combo_refusal(hero, everything(hero)) is None) == fits


@pytest.mark.rule("C6")
def test_only_a_combo_with_no_check_at_all_is_automatic():
    assert reckoned(Asset(has_check=False)).automatic
    assert not reckoned(Asset(has_check=False), Asset()).automatic
    assert not reckoned().automatic
    assert reckoned(Asset(timing="minor")).automatic


def test_a_saved_combo_changes_with_collapse_and_forgets_lost_assets():
    combo = Combo(assets=("a0",), variants=(Variant(100, ("a1",), dice=5), Variant(80, ("a0", "a1"))))
    hero = owner(Asset(cost=1), Asset(cost=4), combos=(combo,))
    assert [reckon(replace(hero, collapse=c), combo, Settings()).cost for c in (79, 80, 100)] == [1, 5, 4]
    left = play(State().enrol(hero), Edit(("characters", "pc1", "assets"), hero.assets[1:])).get("pc1")
    assert left.combos[0].every_asset == ("a1", "a1")


def test_uses_run_out_and_can_be_restored():
    hero = owner(flat_asset(uses=1, has_check=False))
    use = RollCheck("pc1", everything(hero))
    state = play(State().enrol(hero), use)
    assert use.refusal(state)
    assert use.refusal(play(state, RestoreUses("pc1"))) is None


def test_formulas_are_read_as_people_type_them():
    assert reckoned(flat_asset(level=3, dice="＋ｌｖ×２", modifier="−1")).check.command == "7DX10-1"
    assert reckoned(flat_asset(level=0, dice="6/LV")).check.dice == 1


@pytest.mark.parametrize(
    ("field", "text"),
    [("amount", "たくさん"), ("amount", "LV2"), ("amount", "2D+"), ("uses", "毎回"), ("cost", "-1")],
)
def test_bad_values_are_refused(field, text):
    with pytest.raises(Error):
        specs(Clause if field == "amount" else Asset)[field].parse(text)


def test_hp_and_initiative_are_derived_until_overwritten():
    state = State().enrol(Burster(body=7, sense=1, mind=2, social=2))
    assert (state.get("pc1").hp, state.get("pc1").initiative) == (36, 4)
    changed = with_character(state, "pc1", own_max_hp=40, own_initiative=0).get("pc1")
    assert (changed.hp, changed.initiative) == (40, 0)


@pytest.mark.parametrize(
    ("typed", "value"),
    [
        ("+2d", 2),
        ("２個", 2),
        ("+[LV×2]個", 6),
        ("-[LV]", -3),
        ("＋（ＬＶ＋１）Ｄ", 4),
        ("LVx2", 6),
        ("2LV", 6),
    ],
)
def test_an_assets_numbers_are_read_as_rulebooks_print_them(typed, value):
    check_amount(typed)
    for asset in (Asset(level=3, clauses=(Clause("dice", typed),)), flat_asset(level=3, dice=typed)):
        assert reckoned(asset).check.dice == 1 + value
