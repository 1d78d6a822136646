"""Setting up a check, and the ways to roll it side by side with their odds."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from takumori.base.records import replace
from takumori.base.text import Text
from takumori.engine.commands import AnyCommand
from takumori.games.sengensho import plans
from takumori.games.sengensho.attempts import Check
from takumori.games.sengensho.character import Hero, Skill, skill_key
from takumori.games.sengensho.check import SGS, USUAL_DICE, active_chance
from takumori.games.sengensho.contests import (
    Challenge,
    ResistAgain,
    answers,
    contest_for,
    hold_target,
    in_reach,
)
from takumori.games.sengensho.plans import Odds, Plan, Way
from takumori.games.sengensho.state import State
from takumori.games.sengensho.terms import LUCK_TRAITS, TRAITS
from takumori_ui.context import UI, Action
from takumori_ui.markup import Node, div, p, span
from takumori_ui.page import Dialog
from takumori_ui.widgets.basics import button, choices, folded, hint, labelled, prose, signed, switch
from takumori_ui.widgets.forms import Draft, Form, draft

TARGETS = (None, 12, 15, 18, 21, 24)
_SKILLS_SHOWN = 8
_DP_SHOWN = 8
_WAYS: dict[Way, Text] = {
    "usual": Text("3Dで振る", "Roll 3D"),
    "careful": Text("慎重行動", "Careful"),
    "slow": Text("時間をかける", "Taking time"),
    "token": Text("刻符を使う", "Use a token"),
}


def _reach(check: SGS) -> str:
    dice = check.thrown
    return f"{dice}D{signed(check.value)}" if dice else f"= {check.outcome(0).total}"


def way_tiles(
    ui: UI[State],
    hero: Hero,
    plan: Plan,
    command: Callable[[Plan], AnyCommand],
    odds: Odds = SGS.chance,
    *,
    form: Draft[Plan] | None = None,
    slow_in_fight: bool = False,
    answering: bool = False,
    suggested: bool = True,
) -> Node:
    """One tap rolls: 3D, 慎重行動 or 時間をかける, or in a fight each number of DP.

    What was changed in `form` lasts for this roll only. `answering` suggests the fewest DP that give even odds.
    """
    make = form.submit if form else partial(button, ui)

    def tile(text: Text, variant: Plan, testid: str, *, main: bool = False) -> Node:
        check, made = plans.check_of(ui.state, hero, variant), command(variant)
        sure = variant.way == "token"
        return make(
            text,
            made,
            look="primary" if main and suggested else "tile",
            detail=ui.t("必ず成功・残り{n}", "Succeeds; {n} left", n=hero.tokens) if sure else _reach(check),
            chance=None if sure else odds(check),
            explain=not plans.takes_dp(ui.state, hero, variant),
            testid=testid,
        )

    def by_way(ways: Iterable[Way]) -> list[Node]:
        return [tile(_WAYS[way], replace(plan, way=way), f"way-{way}", main=way == "usual") for way in ways]

    if not plans.takes_dp(ui.state, hero, plan):
        return div(".grid.ways")[by_way(("usual", "careful", "token" if plan.luck else "slow"))]
    most, everything = plans.most_dp(hero, plan), ui.var("all-dp", False)
    shown = most if everything.value or most <= _DP_SHOWN else _DP_SHOWN - 1
    usual = plans.even_dp(ui.state, hero, plan, odds) if answering else plans.usual_dp(hero, plan)
    counts = range(1, shown + 1) if usual <= shown else (*range(1, shown), usual)
    tiles = [
        tile(Text("DP{n}", "{n} DP")(n=n), replace(plan, dp=n), f"dp-{n}", main=n == usual) for n in counts
    ]
    more = most > _DP_SHOWN and button(
        ui,
        ui.t("たたむ", "Fewer") if everything.value else ui.t("もっと見る", "More"),
        everything.set(not everything.value),
        look="tile",
    )
    grid = div(".grid.four.ways" if most > USUAL_DICE else ".grid.ways")
    # What refuses one DP refuses any number, so it is said once.
    reason = (form and form.fault) or ui.refusal(command(replace(plan, dp=1)))
    return [
        hint(ui.say(reason)) if reason else None,
        grid[tiles, more, by_way(("slow",) if slow_in_fight else ())],
    ]


def breakdown(ui: UI[State], hero: Hero, plan: Plan) -> Node:
    """The check value, its terms, and what the check will draw on."""
    parts = [
        span[f"{ui.say(part.source)} {signed(part.amount)} "]
        for part in plans.parts_of(hero, plan)
        if part.amount
    ]
    cost = plans.source_of(hero, plan).cost
    stock = [
        plans.takes_dp(ui.state, hero, plan) and ui.t("残りDP {n}", "{n} DP left", n=hero.dp),
        bool(cost) and ui.t("霊力 {cost}（残り{n}）", "Spirit {cost} of {n}", cost=cost, n=hero.spirit),
    ]
    return div(".check-value")[
        span(".hint")[ui.t("判定値", "Check value")],
        span(".value", data_testid="value")[str(plans.value_of(hero, plan))],
        p(".parts")[parts],
        [span(".hint")[each] for each in stock if each],
    ]


def target_bar(ui: UI[State], chosen: int | None, pick: Callable[[int | None], Action]) -> Node:
    options = {each: "—" if each is None else str(each) for each in TARGETS}
    return div(".presets")[choices(ui, ui.t("よく使う目標値", "Usual targets"), options, chosen, pick)]


def trait_bar(ui: UI[State], form: Form[Any], *, luck: bool = False) -> Node:
    options = {trait: TRAITS[trait] for trait in (LUCK_TRAITS if luck else TRAITS)}
    return div(".trait-bar")[
        choices(
            ui, ui.t("特性値", "Trait"), options, form.value.trait, lambda t: partial(form.put, "trait", t)
        )
    ]


def skill_chips(ui: UI[State], form: Form[Any], skills: Iterable[Skill], *, with_trait: bool = False) -> Node:
    """A second tap takes the skill off. `with_trait` brings its usual trait along.

    A long list would push the target off the screen, so it starts with the skills of the chosen trait.
    """
    named = [skill for skill in skills if skill.name]
    by_key = {skill_key(skill.title): skill for skill in named}
    # Of namesakes, the highest.
    by_key |= {skill_key(skill.title): skill for skill in sorted(named, key=lambda skill: skill.level)}
    chosen, everything = skill_key(form.value.skill), ui.var(f"{form.key}.all-skills", False)
    usual = {skill_key(skill.title) for skill in named if skill.trait == form.value.trait}
    shown = set(by_key) if everything.value or len(by_key) <= _SKILLS_SHOWN else {chosen, *usual}

    def pick(key: str) -> None:
        form.put("skill", "" if key == chosen else by_key[key].title)
        if with_trait and key != chosen and key not in usual:
            form.put("trait", by_key[key].trait)

    chips = [
        button(ui, skill.title, partial(pick, key), look="chip", pressed=key == chosen)
        for key, skill in by_key.items()
        if key in shown
    ]
    more = len(chips) < len(by_key) and button(
        ui, ui.t("ほかのスキル", "Other skills"), everything.set(True), look="chip", icon="ellipsis"
    )
    return bool(by_key) and div(".chips", role="group", aria_label=ui.t("スキル", "Skill"))[chips, more]


def pair_fields(ui: UI[State], form: Form[Plan], hero: Hero) -> Node:
    plan = form.value
    return [
        trait_bar(ui, form, luck=plan.luck),
        not (plan.power or plan.luck) and skill_chips(ui, form, hero.skills),
    ]


def opens_check(ui: UI[State], who: str, plan: Plan) -> Action:
    """Each check starts from its own plan, whatever was typed for the last."""
    return ui.afresh(ui.opens(_check_dialog, who, plan), "draft/plan.", "plan/")


def _opponents(ui: UI[State], hero: Hero, plan: Plan) -> tuple[tuple[str, ...], Node]:
    state = ui.state
    others = [
        c for c in state.characters if c.id != hero.id and c.standing and in_reach(state, hero.id, plan, c.id)
    ]
    if state.fighting(hero.id):
        others = [c for c in others if state.fighting(c.id)]
    foes = [c for c in others if c.opposes(hero)]
    aimed = plans.is_aimed(hero, plan)
    var = ui.var("plan/opponents", [c.id for c in foes if aimed and not c.hidden][:1])
    options = {c.id: c.title for c in (*foes, *others)}
    chosen: tuple[str, ...] = tuple(each for each in var.value if each in options)

    def pick(who: str) -> Action:
        # The first tap confirms or moves the suggestion; later ones add and remove.
        kept = chosen if ui.var("plan/picked", False).value else ()

        def put() -> None:
            ui.var("plan/picked", False).put(True)
            var.put([each for each in chosen if each != who] if who in kept else [*kept, who])

        return put

    title = ui.t("相手（対抗判定）", "Opponent (opposed check)")
    chips = choices(ui, title, options, list(chosen), pick, look="chips")
    return chosen, bool(options) and labelled(title, chips)


def _against(ui: UI[State], who: str, plan: Plan, foe: Hero) -> tuple[Odds, Node]:
    """The odds of an opposed check need a guess at the answer, and a sheet that the viewer may read."""
    if foe.veiled:
        return SGS.chance, None
    likely = answers(contest_for(ui.state.get(who), plan, (foe.id,)), foe)[0]
    answer = plans.check_of(ui.state, foe, replace(likely, dp=min(foe.dp, USUAL_DICE)))
    note = ui.t(
        "%は、{who}が{n}Dの「{label}」で対抗したときの確率です。",
        "Odds are for {who} answering with {label}, on {n}D.",
        who=foe.title,
        label=plans.label_of(foe, likely),
        n=answer.dice,
    )
    return (lambda check: active_chance(check, answer, ui.state.settings)), hint(note)


def _check_dialog(ui: UI[State], who: str, blank: Plan) -> Dialog:
    hero, form, secret = ui.state.get(who), draft(ui, "plan", blank), ui.var("plan/secret", False)
    plan, aimed = form.value, plans.is_aimed(hero, blank)
    targets, opponents = ((), None) if plan.luck else _opponents(ui, hero, blank)
    odds, note = _against(ui, who, plan, ui.state.get(targets[0])) if targets else (SGS.chance, None)
    if targets:
        plan = replace(plan, target=None)

    def command(variant: Plan) -> AnyCommand:
        return Challenge(who, variant, targets) if targets else Check(who, variant, secret.value and ui.gm)

    numbers = [
        form.fields("modifier") if targets else form.fields("target", "modifier"),
        not targets and target_bar(ui, plan.target, lambda target: partial(form.put, "target", target)),
    ]
    hiding = (
        ui.gm
        and not targets
        and switch(ui, ui.t("シークレットで振る", "Roll in secret"), secret.value, secret.put)
    )
    if aimed:
        rest = folded(
            ui.t("特性値・修正値を変える", "Change the trait or modifier"),
            pair_fields(ui, form, hero),
            numbers,
            hiding,
        )
        body = [opponents, rest]
    elif plan.power:  # Whom a spell is cast on matters more than its trait, which the sheet has.
        rest = folded(
            ui.t("特性値・シークレット", "Trait, or in secret"), pair_fields(ui, form, hero), hiding
        )
        body = [opponents, numbers, rest]
    else:
        rest = folded(ui.t("対抗判定・シークレット", "Opposed or secret"), opponents, hiding)
        body = [pair_fields(ui, form, hero), numbers, (opponents or hiding) and rest]
    text = prose(hero.power(plan.power).text) if plan.power else None
    tiles = way_tiles(ui, hero, plan, command, odds, form=form)
    return Dialog(_title(ui, hero, plan), [text, body, note], div(".stack")[breakdown(ui, hero, plan), tiles])


def _title(ui: UI[State], hero: Hero, plan: Plan) -> str:
    return ui.t("{who}：{label}", "{who}: {label}", who=hero.title, label=plans.label_of(hero, plan))


def resist_dialog(ui: UI[State], hold_id: str) -> Dialog:
    hold = ui.state.hold(hold_id)
    hero = ui.state.get(hold.who)
    form = draft(ui, ui.once("sengensho/resist", hold_id), plans.resistance(hero))
    plan = replace(form.value, target=hold_target(ui.state, hold))
    note = ui.t(
        "2回目からは、「{label}」の通常の達成値から出した目標値{n}で判定します。",
        "From the second try on, the target is {n}, from the ordinary total of “{label}”.",
        label=hold.label,
        n=plan.target or 0,
    )
    tiles = way_tiles(ui, hero, plan, partial(ResistAgain, hold_id), form=form)
    body = [hint(note), pair_fields(ui, form, hero), form.fields("modifier")]
    return Dialog(_title(ui, hero, plan), body, div(".stack")[breakdown(ui, hero, plan), tiles])
