"""The map, the warnings and the scenario file."""

import json
import re
from pathlib import Path
from typing import get_args

import pytest

from investigation.tables import item, prepared, started, target
from support.play import play
from support.tapper import Tapper
from takumori.base.errors import Error
from takumori.base.records import replace
from takumori.base.text import LANGUAGES
from takumori.engine.book import ScenarioFile
from takumori.engine.edits import Edit
from takumori.games.coc6.game import GAME
from takumori.games.coc6.session.investigation import EDITION
from takumori.saves.scenario import read_scenario, write_scenario
from takumori.systems.investigation.chances import skill_value
from takumori.systems.investigation.plot import plot_of, warnings_of
from takumori.systems.investigation.scenario import Boost, Effect, Modifier, Reveal, Scene, Unlock


def warnings(*items, **options):
    state = prepared(*items, **options)
    return [each.text.render("en") for each in warnings_of(state, state.session.scenario.phases[0])]


def test_the_map_follows_triggers_scenes_and_rounds():
    state = prepared(
        item("a", trigger=(Unlock(scene="a"),)),
        item("b", hidden=True, after_scene="a"),
        item("c", hidden=True, after_round=1),
        scenes=(Scene("a", "S"),),
    )
    first, second = plot_of(state.session.scenario.phases[0]).tree()
    assert [first.point.name, first.branches[0].point.name, first.branches[0].branches[0].point.name] == [
        "A",
        "S",
        "B",
    ]
    assert second.point.name == "C"


@pytest.mark.parametrize(
    ("items", "expected"),
    [
        ([item("a"), item("b", rank=8)], []),
        ([item("a", hidden=True)], ["“A” can never appear"]),
        (
            [
                item("a", hidden=True, trigger=(Reveal(item="b"),)),
                item("b", hidden=True, trigger=(Reveal(item="a"),)),
            ],
            ["“A” can never", "“B” can never"],
        ),
        ([item("a", hidden=True, after_round=3)], ["can never appear", "too late"]),
        ([item("a", trigger=(Reveal(item="gone"),))], ["does not exist"]),
        ([item("a", trigger=(Unlock(),))], ["does not exist"]),
        ([item("a", trigger=(Reveal(item="b"),)), item("b")], ["shown from the start"]),
        (
            [item("a", bonus=(Boost(item="gone"), Boost(category="噂")))],
            ["item that does not exist", "no item has"],
        ),
        ([item("a", modifiers=(Modifier(slot="gone"),))], ["slot that does not exist"]),
        ([item("a", skills=())], ["no allowed skill"]),
        ([item("a", skills=("目星", "読唇術", "クトゥルフ神話"))], ["has 読唇術", "has Cthulhu Mythos"]),
        ([item("a", skills=("目星", "他の言語（ラテン語）"))], ["has Other Language (ラテン語)"]),
        ([item("a", modifiers=(Modifier(skill="目墨"),))], ["not an allowed skill"]),
        ([item("a", bonus=(Boost(skill="歴史"),))], ["not an allowed skill"]),
        ([item("a", category="噂", bonus=(Boost(category="【噂】", skill="〈目星〉"),))], []),
        ([item("a", rank=4, tries=1)], ["takes 4 successes, but can be tried only 3"]),
        ([item("a", rank=4, only=("hero",))], ["only 3 times"]),
        ([item("a", rank=4, hidden=True, after_round=2)], ["only 3 times"]),
        ([item("a", rank=5), item("b", rank=5)], ["10 successes, but there are only 9"]),
    ],
)
def test_warnings(items, expected):
    found = warnings(*items)
    assert len(found) == len(expected), found
    assert all(part in text for part, text in zip(expected, found, strict=True)), found


def test_an_item_that_only_untrained_skills_can_open_is_flagged():
    state = prepared(item("a", skills=("考古学", "オカルト")))
    state = replace(state, characters=tuple(replace(each, skills=()) for each in state.characters))
    (warning,) = warnings_of(state, state.session.scenario.phases[0])
    assert "only 5%" in warning.text.render("en")


@pytest.mark.parametrize(
    "typed",
    [
        *(
            "目星 聞き耳",
            "目星、聞き耳",
            "目星・聞き耳",
            "目星or聞き耳",
            "目星 or 聞き耳",
            "目星または聞き耳",
        ),
        *(
            "〈目星〉〈聞き耳〉",
            "【目星】【聞き耳】",
            "「目星」＆「聞耳」",
            "Spot Hidden or Listen",
            "目星 Listen",
        ),
    ],
)
def test_a_list_of_skills_as_scenarios_write_it(typed):
    assert EDITION.skills.read(typed) == ("目星", "聞き耳")
    assert target(started(item("a", modifiers=(Modifier(15, skill=typed),))), "pc1", "a") == 75


def test_a_list_keeps_specialities_and_multiples_whole():
    assert EDITION.skills.read("ＰＯＷ × ５　dex*3 芸術 (絵画、彫刻) History") == (
        "POW×5",
        "DEX×3",
        "芸術（絵画、彫刻）",
        "歴史",
    )
    assert (
        EDITION.skills.covers("芸術", "芸術（絵画）"),
        EDITION.skills.covers("芸術（俳句）", "芸術（絵画）"),
    ) == (True, False)


def test_a_category_is_the_same_in_brackets():
    state = started(item("a", category="噂"), modifiers=(Modifier(15, category="【噂】"),))
    assert target(state, "pc1", "a") == 75


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_sample_has_no_warnings_uses_every_effect_and_survives_its_file(language):
    state = GAME.sample(language)[1]
    scenario = state.session.scenario
    assert [warnings_of(state, phase) for phase in scenario.phases] == [[], []]
    assert {type(effect) for phase in scenario.phases for _, effect in phase.effects()} == set(
        get_args(Effect)
    )
    data = write_scenario("coc6", ScenarioFile(scenario))
    assert read_scenario(data, "coc6").mechanics == scenario
    assert b"pc1" not in data


@pytest.mark.parametrize(
    ("fields", "place"),
    [
        ({"rank": 0}, "items[0].rank"),
        ({"skills": "目星"}, "items[0].skills"),
        ({"trap": [{"kind": "san", "loss": "たくさん"}]}, "items[0].trap[0].loss"),
        ({"trap": [{"kind": "damage", "formula": "1D" + "+"}]}, "items[0].trap[0].formula"),
        ({"trap": [{"kind": "curse"}]}, "items[0].trap[0] が正しくありません：kind には"),
        ({"trap": [{"loss": "0/1"}]}, "items[0].trap[0] が正しくありません：kind には"),
        ({"penalty": [{"kind": "reveal", "item": "a"}]}, "items[0].penalty[0]"),
        ({"id": ""}, "items[0].id"),
    ],
)
def test_a_faulty_file_is_refused_with_the_place(fields, place):
    document = json.loads(write_scenario("coc6", ScenarioFile(prepared(item("a")).session.scenario)))
    document["scenario"]["phases"][0]["items"][0].update(fields)
    with pytest.raises(Error, match=re.escape(f"scenario.phases[0].{place}")):
        read_scenario(json.dumps(document), "coc6")


def test_the_manuals_example_is_a_scenario():
    page = (Path(__file__).parents[2] / "docs/playing/investigation.md").read_text(encoding="utf-8")
    scenario = read_scenario(re.search(r"```json\n(.*?)```", page, re.DOTALL)[1], "coc6").mechanics
    assert list(plot_of(scenario.phases[0]).warnings()) == []
    assert len(scenario.phases[0].items) == 2


@pytest.mark.parametrize(
    ("typed", "name", "value"),
    [
        *(
            (half, "目星/2", 30)
            for half in ("目星/2", "〈目星〉÷２", "目星の半分", "目星（1/2）", "目星×1/2", "Spot Hidden / 2")
        ),
        ("目星 -20%", "目星-20", 40),
        ("目星*2", "目星×2", 120),
    ],
)
def test_an_allowed_skill_may_be_adjusted(typed, name, value):
    assert EDITION.skills.read(f"{typed}/聞き耳") == (name, "聞き耳")
    state = started(item("a"))
    assert skill_value(state, state.get("pc1"), name) == value
    assert EDITION.skills.covers("目星", name)


@pytest.mark.parametrize(
    ("name", "english"), [("目星/2", "Spot Hidden/2"), ("芸術（俳句）-20", "Art (俳句)-20"), ("C-3", "C-3")]
)
def test_an_adjusted_skill_is_named_in_either_language(name, english):
    state = started(item("a", skills=(name,)))
    assert name in Tapper(state, "#/session").text
    assert english in Tapper(state, "#/session", language="en").text


def test_the_plan_of_a_running_phase_changes_its_run():
    state = started(item("a"))
    path = ("session", "scenario", "phases", state.session.progress.run.phase)
    for edit in (Edit((*path, "rounds"), 7), Edit((*path, "time"), "半日")):
        state = play(state, edit)
    assert (state.session.progress.run.limit, state.session.progress.run.time) == (7, "半日")
