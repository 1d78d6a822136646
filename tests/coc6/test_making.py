"""Making an investigator with the guide."""

from random import Random

import pytest

from support.party import Party
from support.play import play, reloaded
from support.tapper import Counting, Tapper
from takumori.base.records import replace
from takumori.games.coc6.settings import Settings
from takumori.games.coc6.sheet.character import Investigator
from takumori.games.coc6.state import State
from takumori.systems.investigation.spending import MarkOccupational, SpendPoints
from takumori.systems.percentile.character import Skill, Weapon
from takumori.systems.percentile.sanity import SanCheck

POINTS = "#/characters/pc1/make/points"
OCCUPATION = {
    "図書館": 80,
    "目星": 80,
    "心理学": 70,
    "説得": 60,
    "言いくるめ": 50,
    "写真術": 40,
    "歴史": 50,
    "信用": 60,
}
FACES = (3, 4, 4) * 5 + (3, 4) + (4, 4) + (4, 5, 5)
"""11 for the first five, SIZ 13, INT 14 and EDU 17."""


def table(cap=None, **fields):
    return State(settings=Settings(skill_cap=cap)).enrol(Investigator(name="梓", **fields))


def sheet(tapper):
    return tapper.state.get("pc1")


def left(investigator):
    return investigator.point_list.left("occupation"), investigator.point_list.left("interest")


def unfold(tapper, name):
    return tapper.press(
        next(e for e in tapper.controls() if e.name.startswith(f"{name} ") and "初期値" in e.name)
    )


@pytest.mark.parametrize(("typing", "taps", "digits"), [(False, 36, 0), (True, 26, 20)])
def test_a_whole_investigator_with_ten_skills_from_the_bare_address(typing, taps, digits):
    app = Counting(route="").tap("start-player").tap("blank-coc6")
    app.fill("名前", "梓").faces(*FACES).tap("next").tap("next").fill("職業", "記者")
    for name in OCCUPATION:
        app.tap(name)
    app.tap("next")
    values = OCCUPATION | {"聞き耳": 80, "回避": 77}
    for name, value in values.items():
        if typing:
            app.fill(name, value)
        else:
            unfold(app, name).tap(str(value) if value % 10 == 0 else "most-points")
    app.tap("next")
    made = sheet(app)
    assert (app.frame.route, app.dialogs) == ("#/characters/pc1", 0)
    assert {skill.name: made.total(skill) for skill in made.skills} == values
    assert (made.occupation, made.hp, made.san, left(made)) == ("記者", 12, 55, (0, 0))
    assert (app.taps, app.keystrokes - len("梓記者")) == (taps, digits)


@pytest.mark.parametrize("seed", range(20))
def test_what_is_left_never_depends_on_the_order_of_spending(seed):
    random = Random(seed)
    names = random.sample(sorted({*OCCUPATION, "回避", "医学", "水泳"}), 8)
    marked, points = names[: random.randrange(9)], {name: random.randrange(90) for name in names}
    blank = Investigator()
    commands = [MarkOccupational("pc1", name) for name in marked]
    commands += [SpendPoints("pc1", name, blank.value(name) + n) for name, n in points.items()]
    state = table()
    for name in names:
        state = play(play(state, SpendPoints("pc1", name, 99)), MarkOccupational("pc1", name))
        state = play(state, MarkOccupational("pc1", name, False))
    for command in random.sample(commands, len(commands)):
        state = play(state, command)
    made, own = reloaded(state).get("pc1"), sum(points[name] for name in marked)
    spare = 130 - (sum(points.values()) - own)
    borrowed = max(0, min(own - 260, spare))
    assert left(made) == (260 - own + borrowed, spare - borrowed)
    assert {name: made.skill(name).points for name in names} == points
    assert all(
        s.interest >= 0 and s.occupation >= 0 and (s.name in marked or not s.occupation) for s in made.skills
    )


@pytest.mark.rule("I17")
def test_either_formula_gives_the_occupation_points_and_a_change_shifts_who_pays():
    app = Tapper(table(dexterity=7, own_occupation_points=500), "#/characters/pc1/make/occupation")
    app.tap("医学").tap("化学").tap("物理学").tap("+DEX 200").tap("next")
    app.fill("医学", 85).fill("化学", 81).fill("物理学", 81)
    assert left(sheet(app)) == (0, 90)
    assert left(sheet(app.tap("2 職業").tap("EDU×20 260"))) == (20, 130)
    assert left(sheet(app.tap("1 能力値").fill("EDU", 10))) == (0, 90)
    assert left(sheet(app.faces(6, 6, 6).tap("EDUを"))) == (180, 130)


def test_what_is_amiss_is_pointed_out_before_finishing():
    app = Tapper(State().enrol(Investigator(power=60)), POINTS)
    app.fill("目星", 145).fill("クトゥルフ神話", 20).fill("回避", "高め")
    assert "145%は、99%を超えています" in app.text
    said = app.tap("next").text
    for words in (
        "名前",
        "POW 60",
        "職業ポイントが260点残",
        "興味ポイントを10点使いすぎ",
        "〈目星〉145%",
        "最大SAN",
        "〈回避〉の入力",
    ):
        assert words in said
    assert app.tap("戻って直す").field("回避").attributes["value"] == "高め"
    assert app.tap("next").tap("finish-anyway").frame.route == "#/characters/pc1"
    assert "能力値をまだ" in Tapper(table(), POINTS).tap("next").text


def test_the_cap_holds_for_points_and_not_for_a_base_or_growth():
    state = table(
        80, education=18, skills=(Skill("図書館", interest=50, growth=15), Skill("水泳", own_base=90))
    )
    app = unfold(Tapper(state, POINTS, viewer="pc1"), "目星").tap("most-points")
    assert sheet(app).value("目星") == 80
    assert "技能の上限 80%" in app.text
    said = app.tap("+5").tap("next").text
    assert [name for name in ("目星", "水泳", "図書館", "母国語") if f"〈{name}〉" in said] == [
        "目星",
        "水泳",
    ]


@pytest.mark.parametrize(
    ("text", "value"),
    [("７０％", 70), (" 70 % ", 70), ("＋２０", 80), ("-10", 50), ("", 25), ("10", 60), ("1000", 60)],
)
def test_a_value_is_read_as_people_type_it(text, value):
    app = Tapper(table(), POINTS).fill("目星", 60).fill("目星", text).reload()
    assert sheet(app).value("目星") == value
    assert ("aria-invalid" in app.field("目星").attributes) == (value == 60)
    assert "aria-invalid" not in unfold(app, "目星").tap("50").field("目星").attributes


def test_specialities_and_a_skill_of_ones_own():
    app = Tapper(table(weapons=(Weapon(skill="芸術"),)), "#/characters/pc1/make/occupation").tap("芸術")
    app.fill("技能を探す", "居合").tap("「居合」を追加").tap("next")
    before = app.fill("芸術", 50).field("芸術").attributes["id"]
    assert app.fill("芸術の専門", "俳句").field("芸術（俳句）").attributes["id"] == before
    app.fill("居合", 40).fill("技能を探す", "ほかの言語")
    unfold(app, "他の言語").fill("他の言語は何語？", "英語").tap("40")
    unfold(app, "他の言語").fill("他の言語は何語？", "英語")
    assert "もうあります" in app.text
    app.fill("他の言語は何語？", "ほかの言語(ラテン語)").tap("30")
    assert {skill.name: (skill.occupation, skill.interest) for skill in sheet(app).skills} == {
        "芸術（俳句）": (45, 0),
        "居合": (40, 0),
        "他の言語（英語）": (0, 39),
        "他の言語（ラテン語）": (0, 29),
    }
    assert sheet(app).chance_with(sheet(app).weapons[0]) == 50


@pytest.mark.parametrize(
    ("typed", "first", "chosen", "base"),
    [
        ("ドイツ語", "他の言語（ドイツ語）", "他の言語（ドイツ語）", 1),
        ("〈俳句〉", "俳句", "芸術（俳句）", 5),
    ],
)
def test_a_search_offers_its_words_as_a_speciality(typed, first, chosen, base):
    app = Tapper(table(), POINTS).fill("技能を探す", typed)
    assert next(each.name for each in app.controls() if "を追加" in each.name) == f"「{first}」を追加"
    assert sheet(app.tap(f"「{chosen}」を追加")).skills == (Skill(chosen),)
    assert sheet(app).value(chosen) == base
    assert "（母国語）" not in app.fill("技能を探す", "母国語").text


def test_what_is_amiss_in_a_characteristic_is_said_under_them_all_and_brought_into_view():
    app = Tapper(table(), "#/characters/pc1/make").fill("EDU", 171)
    before = app.find("amiss").attributes["data-reveal"]
    notes = app.fill("STR", "1o").find("amiss")
    assert ("EDU 171" in notes.text, "STR：" in notes.text) == (True, True)
    assert notes.attributes["data-reveal"] != before
    assert "amiss" not in app.fill("EDU", 17).fill("STR", 10).html


@pytest.mark.parametrize("skill", [Skill("目星", own_base=70), Skill("目星", other=45)])
def test_values_that_came_written_in_leave_no_points_to_spend_again(skill):
    app = Tapper(table(80, power=11, skills=(skill,)), POINTS, viewer="pc1")
    made = sheet(app.fill("目星", 60).fill("図書館", 85))
    assert (made.value("目星"), made.value("図書館")) == (60, 85)
    assert "残り" not in app.find("budgets").text
    assert "most-points" not in unfold(app, "目星").html
    said = app.tap("next").top.text
    assert ("〈図書館〉85%" in said, "残っています" in said) == (True, False)
    assert "残り 260" in app.go("#/characters/pc1/make/occupation").tap("医学").tap("next").text


def test_the_kp_and_the_player_are_told_of_a_pc_that_comes_over_the_limits():
    party = Party(table(80), "#/characters")
    phone = party.phone(None, "#/start/player").tap("blank-coc6").fill("名前", "強者").tap("3 技能")
    phone.fill("目星", 145).fill("聞き耳", 80).tap("next").tap("finish-anyway")
    assert "超過" not in phone.text + party.gm.text
    party.join(1, phone).tap("強者").tap("bring")
    party.wait(2)
    assert party.gm.go("#/characters").text.count("作成の条件を超過") == 1
    for each in (party.gm, phone):
        said = each.go("#/characters/pc2").find("excess").text
        assert ("45点使いすぎ" in said, "上限80%" in said) == (True, True)
    assert "超過" not in Tapper(party.gm.state, "#/characters", viewer="pc1").text
    phone.tap("excess").fill("目星", 80)
    party.wait(2)
    assert "超過" not in party.gm.go("#/characters").text


@pytest.mark.parametrize(
    "skill",
    [
        Skill("目星", 55, growth=15),
        Skill("目星", other=65),
        Skill("目星", own_base=90),
        Skill("クトゥルフ神話", interest=5),
    ],
)
def test_a_veteran_or_an_imported_sheet_is_not_marked(skill):
    app = Tapper(table(80, skills=(skill,)), "#/characters")
    assert "超過" not in app.text + app.go("#/characters/pc1").text


def test_san_typed_on_one_of_my_characters_is_no_loss_and_at_a_table_it_is():
    home = Tapper(route="#/start/player").tap("pick-coc6-ready1")
    there = Tapper(State().enrol(sheet(home)))
    for app in (home, there):
        app.go("#/characters/pc1/edit").fill("現在SAN", 48).tap("完了")
    assert (sheet(home).san, sheet(home).san_lost, sheet(home).indefinite_insanity) == (48, 0, False)
    assert "不定の狂気まであと10" in home.text
    assert sheet(there).indefinite_insanity
    assert ("次の発症まであと10" in there.text, "不定の狂気まで" in there.text) == (True, False)
    assert "まであと" not in Tapper(table(own_san=0), "#/characters/pc1").text


def test_hp_mp_and_san_follow_the_characteristics_after_points_are_spent():
    app = Tapper(table(), POINTS).fill("目星", 60).tap("1 能力値").faces(*FACES).tap("next")
    app.fill("POW", 18).fill("POW", 5).fill("CON", 4)
    assert [(each.value, each.maximum) for each in sheet(app).resources()] == [(9, 9), (25, 99), (5, 5)]
    assert (sheet(app).san_lost, sheet(app).indefinite_insanity) == (0, False)


def test_a_san_that_was_typed_is_offered_to_follow_and_that_is_no_loss():
    app = Tapper(table(own_san=70, power=14, skills=(Skill("目星", 40),)), "#/characters/pc1/make")
    assert sheet(app.fill("POW", 8)).san == 70
    made = sheet(app.tap("現在SAN 70を、能力値どおりの40にする").fill("POW", 9))
    assert (made.san, made.san_lost, made.indefinite_insanity) == (45, 0, False)


def test_a_veteran_spends_points_and_keeps_san_wounds_and_growth():
    state = table(wounds=3, skills=(Skill("目星", 30, 0, 7, ticked=True), Skill("図書館", 20, 10)))
    before = (state := play(state, SanCheck(("pc1",), "3/3"), 1)).get("pc1")
    app = Tapper(state, "#/characters/pc1/edit", viewer="pc1").tap("技能").tap("ポイントを割り振る")
    unfold(app.fill("目星", 80), "目星").tap("no-points").tap("70")
    assert sheet(app).skill("目星") == Skill("目星", 38, 0, 7, ticked=True, occupational=True)
    assert replace(sheet(app), skills=before.skills) == before
    assert sheet(app).value("図書館") == 55
    assert sheet(app.fill("成長", 9)).value("目星") == 72
    assert "能力値どおり" not in app.tap("1 能力値").text


def test_each_step_survives_a_reload_and_is_undone():
    app = Tapper(table(), "#/characters/pc1/make/occupation").tap("目星").reload().tap("next")
    unfold(app, "目星").reload().tap("70").reload()
    assert sheet(app).skill("目星").occupation == 45
    assert sheet(app.tap("取り消す")).skills == (Skill("目星", occupational=True),)
    assert sheet(app.tap("取り消す")).skills == ()


def test_real_dice_are_asked_for():
    app = Tapper(table(), "#/characters/pc1/make")
    app.device.preferences.change(real_dice=True)
    app.tap("next").enter("出目を入力", " ".join(map(str, FACES)))
    assert (sheet(app).power, sheet(app).education) == (11, 17)


def test_an_npc_has_the_list_without_budgets():
    app = Tapper(State().enrol(Investigator(side="enemy")), "#/characters/npc1/make").tap("技能")
    npc = app.fill("登攀", 10).fill("目星", 145).state.get("npc1")
    assert (npc.value("登攀"), npc.value("目星"), left(npc)) == (10, 145, (260, 130))
    assert "超えて" not in app.text
    assert app.fill("登攀", "").state.get("npc1").value("登攀") == 40


def test_quick_taps_from_a_live_seat_all_count():
    party = Party(table(75))
    phone = party.seat("pc1", "#/characters/pc1/make/occupation").tap("目星").tap("図書館").tap("芸術")
    party.wait(2)
    phone.tap("next").fill("目星", 70).fill("図書館", 80).fill("聞き耳", 10)
    party.wait(2)
    assert left(sheet(party.gm)) == (160, 130)
    assert "KPの上限75%" in phone.text
    assert "ポイントなしで25%" in phone.text
    phone.fill("芸術の専門", "俳句").fill("芸術", 50)
    party.wait(2)
    assert (sheet(party.gm).value("芸術"), sheet(party.gm).value("芸術（俳句）")) == (5, 50)


@pytest.mark.parametrize(("step", "language"), [("", "ja"), ("/occupation", "en"), ("/points", "en")])
def test_random_taps_break_nothing(step, language):
    route = f"#/characters/pc1/make{step}"
    for app in Tapper.sample("coc6", route, language=language, viewer="pc1").monkey(
        1, 40, ("長押しでGMへ", "Hold for GM")
    ):
        assert all(skill.occupation >= 0 and skill.interest >= 0 for skill in sheet(app).skills)
        if "/make" not in app.frame.route:
            app.go(route)


def test_a_scenarios_own_investigator_has_the_list_in_its_form():
    state = State(book_sheets=(Investigator(id="sheet1", name="梓"),))
    app = Tapper(state, "#/scenario").tap("梓").tap("技能")
    unfold(app.fill("目星", 60), "図書館").tap("70")
    assert left(app.state.book_sheets[0]) == (260, 50)
