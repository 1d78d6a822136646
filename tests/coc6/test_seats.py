"""What a seat at this game receives, and what it can do."""

import pytest

from investigation.tables import FAILURE, SUCCESS, item, started
from support.anything import send_anything
from support.canaries import given_in_any_game, places, planted, play_watched
from support.play import belongs_to, play, random_play, with_character
from support.seats import Desk
from support.tapper import Tapper
from takumori.base.errors import Error
from takumori.base.records import replace
from takumori.engine.edits import Edit, Insert
from takumori.engine.events import PLAYERS
from takumori.engine.tracker import EndFight, StartFight
from takumori.games.coc6.combat.attacks import Attack, Evade, TakeBlow
from takumori.games.coc6.combat.wounds import FirstAid
from takumori.games.coc6.game import GAME
from takumori.games.coc6.sheet.rolls import Resist, RollWeapon
from takumori.games.coc6.state import Blow
from takumori.saves import wire
from takumori.systems.investigation import actions, flow, overrides
from takumori.systems.investigation.board import find_board
from takumori.systems.investigation.features import FEATURES
from takumori.systems.investigation.model import ItemProgress, SceneProgress, Session
from takumori.systems.investigation.scenario import Note
from takumori.systems.investigation.summary import summary
from takumori.systems.percentile.character import Skill
from takumori.systems.percentile.growth import RollGrowth, SetSkill
from takumori.systems.percentile.making import RollCharacteristics
from takumori.systems.percentile.rolls import RollSkill
from takumori.systems.percentile.sanity import SanCheck
from takumori.systems.percentile.wounds import Hurt
from takumori.table.seat import STALE, Done, Order, Refused

SAMPLE = GAME.sample("ja")[1]
CANARY_SEEDS, SENDING_SEED = (2, 3), 1
ACTED_ON = ("Weapon.skill", "Modifier.skill", "Boost.skill", "Modifier.category", "Boost.category")
OPEN_DATA = ("name", "category", "modifiers", "restriction")
WEIGHTS = {actions.Investigate: 4, flow.EndPhase: 2, flow.StartScene: 60, flow.SpringTraps: 60}


def weight(command):
    return WEIGHTS.get(type(command), 1) if belongs_to(command, *FEATURES) else 0.1


def item_given(run, thing, field, rest):
    lead = next((each for each in run.leads if each.item == thing.id), ItemProgress(thing.id))
    shown = not thing.hidden or lead.revealed or lead.opened
    if field == "penalty" and any(toll.item == thing.id and toll.effects for toll in run.tolls):
        return shown or not isinstance(rest[0], Note)
    if field == "trap":
        return lead.opened and not lead.armed
    return shown if field in OPEN_DATA else lead.opened and field != "notes"


def scene_given(run, scene, field):
    status = next(
        (each for each in run.visits if each.scene == scene.id), SceneProgress(scene.id, scene.start)
    ).status
    if field == "foes":  # Their names, once they have been met.
        return any(each.scene == scene.id and each.foes for each in run.visits)
    begun = ("playing", "done")
    when = {"name": ("open", "due", *begun), "text": begun, "opening": begun, "outcome": ("done",)}
    return status in when.get(field, ())


def given(state, viewer, trail):
    runs = {run.phase: run for run in state.session.progress.runs}
    match trail:
        case ("characters", character, "weapons", _, "name"):  # What someone strikes with is seen.
            return not character.hidden
        case ("session", "scenario", "name"):
            return bool(runs)
        case ("session", "scenario", "phases", phase, *rest) if phase.id in runs:
            match rest:
                case ("items", thing, field, *more):
                    return item_given(runs[phase.id], thing, field, more)
                case ("scenes", scene, field, *_):
                    return scene_given(runs[phase.id], scene, field)
            return rest[0] != "notes"
        case ("session", "progress", *rest):  # What play has caused. These only copy from their source.
            return not ("tolls" in rest or "revealed" in rest or (rest[0], rest[-1]) == ("boons", "name"))
    return given_in_any_game(state, viewer, trail)


def rulings(state, random):
    yield from (EndFight(), Hurt(random.choice(state.characters).id, "2D6"))
    if (board := find_board(state)) is None:
        return
    for thing in random.choices(board.phase.items, k=4):
        yield overrides.SetShown(thing.id, not board.is_shown(thing))
        yield overrides.SetRemaining(thing.id, 0, random.choice(state.pcs).id)
        yield overrides.SetRemaining(thing.id, 1)
    for scene in board.scenes("locked", "open", "due"):
        yield overrides.SetSceneStatus(scene.id, random.choice(("locked", "open")))


def worded():
    """The sample for two, with words in every trap and penalty, so that each can carry a marker."""

    def with_words(thing):
        return replace(thing, trap=(Note(text="罠"), *thing.trap), penalty=(Note(text="罰"), *thing.penalty))

    scenario = SAMPLE.session.scenario
    phases = tuple(replace(phase, items=tuple(map(with_words, phase.items))) for phase in scenario.phases)
    characters = tuple(c for c in SAMPLE.characters if c.id not in ("pc3", "pc4"))
    return replace(SAMPLE, characters=characters, session=Session(replace(scenario, phases=phases)))


def test_no_seat_receives_a_marker_that_the_rules_have_not_given_it():
    start, reached = planted(worded(), ACTED_ON), set()

    def noting(state, viewer, trail):
        if allowed := given(state, viewer, trail):
            reached.update(step for step in trail if isinstance(step, str))
        return allowed

    for seed in CANARY_SEEDS:
        watch = play_watched(start, noting, seed, 70, weight=weight, extra=rulings)
        state = watch.desk.table.state
        watch.check(PLAYERS, summary(state, "ja"))
        received = {marker for marker, _ in places(watch.desk.seat("pc1").view.session)}
        assert len(received) > 3
    assert {"content", "trap", "bonus", "penalty", "scenes"} <= reached


def check(before, after, viewer, command):
    assert (after.session.scenario, after.session.cast) == (before.session.scenario, before.session.cast)
    own = {c.id for c in before.pcs if not c.hidden and viewer in (PLAYERS, c.id)}
    actors = getattr(command, "who", "") or ()
    assert set([actors] if isinstance(actors, str) else actors) <= own
    if isinstance(command, Evade | TakeBlow):
        assert before.blow.target in own
    in_phase = isinstance(command, actions.PhaseAction)
    assert in_phase or after.session == before.session
    befall = {"wounds", "stunned"} if isinstance(command, FirstAid) else set()
    if in_phase:
        befall = {"wounds", "mp_spent", "stunned", "statuses", "own_san", "san_at_reset", "san_lost"}
        befall |= {"temporary_insanity", "indefinite_insanity", "retyped"}
    for old, new in zip(before.characters, after.characters, strict=True):
        changed = {name for name, value in vars(old).items() if getattr(new, name) != value}
        assert old.id in own or changed <= (befall if old.is_open else set()), command


def fighting():
    state = with_character(with_character(SAMPLE, "npc2", wounds=3), "pc2", wounds=3)
    return play(state, StartFight(tuple(c.id for c in state.characters)))


def in_mid_phase():
    played = (state for _, _, state in random_play(SAMPLE, 3, 200, weight=weight))
    return next(state for state in played if (board := find_board(state)) and board.armed())


STATES = {
    "trap": in_mid_phase,
    "fight": fighting,
    "blow": lambda: replace(fighting(), blow=Blow("npc1", "pc1", "1D6")),
}


@pytest.mark.parametrize("name", STATES)
def test_a_seat_that_sends_anything_changes_only_what_it_may(name):
    accepted = send_anything(STATES[name](), SENDING_SEED, check, each=4)
    assert len({type(command) for _, command in accepted}) > 5


@pytest.mark.parametrize(
    "command",
    [
        Attack("pc1", "e1", target="npc2"),
        Attack("pc1", "e1", target="pc1"),
        FirstAid("pc1", "npc2", "応急手当"),
        FirstAid("pc1", "pc2", "言いくるめ"),
        RollSkill("pc2", "目星"),
        RollSkill("pc1", "目星", 1000),
        RollSkill("pc1", "目星", secret=True),
        RollSkill("pc1", "POW×" + "9" * 5000),
        RollWeapon("pc1", "e9"),
        Resist("pc1", "x", 10),
        RollCharacteristics("pc1", ("x",)),
        SanCheck(("pc1", "pc2"), "0/1"),
        SetSkill("pc1", Skill("")),
        Insert(("characters", "pc1", "skills"), Skill("目星")),
        Edit(("characters", "pc1", "mp_spent"), 1),
    ],
    ids=lambda command: type(command).__name__,
)
def test_what_no_screen_offers_a_player_is_refused(command):
    assert isinstance(Desk(fighting()).give("pc1", command), Refused)


def test_a_hidden_target_is_refused_as_a_missing_one_is():
    desk = Desk(fighting())
    for aimed in (lambda who: Attack("pc1", "e1", target=who), lambda who: FirstAid("pc1", who, "医学")):
        assert desk.give("pc1", aimed("npc2")) == desk.give("pc1", aimed("npc9"))


def test_an_order_with_a_broken_text_is_refused():
    raw = wire.write_order(Order("one", 1, Edit(("characters", "pc1", "name"), "x")))
    raw["fields"]["label"] = {}
    with pytest.raises(Error):
        wire.read_order(raw, SAMPLE)


def test_only_ones_own_sheet_offers_a_modifier():
    offered = ["±0" in Tapper(SAMPLE, f"#/characters/{who}", viewer="pc1").text for who in ("pc1", "pc2")]
    assert offered == [True, False]


def test_a_player_chooses_their_weapons_skill():
    edit = Edit(("characters", "pc1", "weapons", 0, "skill"), "拳銃")
    assert isinstance(Desk(SAMPLE).give("pc1", edit), Done)


def test_a_player_is_not_asked_for_an_npcs_damage_dice():
    assert isinstance(Desk(STATES["blow"]()).give("pc1", TakeBlow(), real_dice=True), Done)


def test_growth_stops_at_what_the_sheet_holds():
    skill = Skill("目星", growth=999, other=-999, ticked=True)
    state = play(with_character(SAMPLE, "pc1", skills=(skill,)), RollGrowth("pc1"), 100, 10)
    assert state.get("pc1").skill("目星").growth == 999


@pytest.mark.parametrize(
    "command",
    [
        lambda who: RollSkill(who, "目星"),
        lambda who: SanCheck((who,), "1/1"),
        lambda who: actions.Investigate(who, "a", "目星"),
        lambda who: actions.Support(who, "pc3", "幸運"),
    ],
)
def test_players_who_act_at_the_same_moment_do_not_make_each_other_stale(command):
    desk = Desk(started(item("a")))
    orders = {who: desk.order(who, command(who), faces=(FAILURE,)) for who in ("pc1", "pc2", "pc3")}
    assert all(isinstance(desk.send(who, order), Done) for who, order in orders.items())


def test_of_two_who_finish_one_item_at_once_the_second_keeps_their_action():
    desk = Desk(started(item("a"), item("b")))
    orders = {
        who: desk.order(who, actions.Investigate(who, "a", "目星"), faces=(SUCCESS,))
        for who in ("pc1", "pc2")
    }
    assert [type(desk.send(*each)) for each in orders.items()] == [Done, Refused]
    assert find_board(desk.table.state).run.acted == ("pc1",)


def test_a_blow_is_answered_whatever_others_do_meanwhile():
    desk = Desk(STATES["blow"]())
    order = desk.order("pc1", TakeBlow())
    desk.give("pc2", Hurt("pc2", "1"))
    assert isinstance(desk.send("pc1", order), Done)


def test_an_action_goes_stale_with_a_new_round_and_an_answer_with_its_blow():
    desk = Desk(started(item("a")))
    order = desk.order("pc1", actions.Pass("pc1"))
    desk.give("gm", flow.EndRound())
    assert desk.send("pc1", order).reason.ja == STALE.ja
    desk = Desk(STATES["blow"]())
    order = desk.order("pc1", Evade())
    desk.table = replace(desk.table, state=replace(desk.table.state, blow=Blow("pc2", "pc1", "1D3")))
    assert desk.send("pc1", order).reason.ja == STALE.ja
