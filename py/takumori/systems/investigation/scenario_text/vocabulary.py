"""The phase's words in a scenario's text."""

import re
from collections.abc import Iterator
from functools import partial
from typing import Any

from takumori.base.records import Found, replace, rewrite
from takumori.base.text import Text, render
from takumori.engine.book import Handout, ScenarioFile
from takumori.scenario.plot import PlotWarning
from takumori.scenario_text.book import template
from takumori.scenario_text.context import At
from takumori.scenario_text.shared_phrases import (
    HIDDEN,
    HIDDEN_SOMEHOW,
    SHOWN,
    Skills,
    after_round,
    skills_in,
)
from takumori.scenario_text.values import Link, Links, LinkTarget, Value, is_none
from takumori.scenario_text.vocabulary import Child, Entries, Label, PartFormat, Phrase, Vocabulary
from takumori.scenario_text.words import exact, fold, is_usual
from takumori.systems.investigation.model import Session
from takumori.systems.investigation.plot import warnings_of
from takumori.systems.investigation.scenario import Effect, Item, Phase, Reveal, Scenario, Scene, Slot, Unlock
from takumori.systems.investigation.scenario_text import conditions, phrasing
from takumori.systems.investigation.scenario_text.phrasing import PENDING, Either, Whom
from takumori.systems.investigation.sheets import Foe
from takumori.systems.investigation.skills import SkillNames
from takumori.systems.investigation.state import PhaseState, State

_UNSAID = 0
"""A scene's `after_round` while its text has not said how it comes about."""
_AT_THE_END = Text(
    "「{name}」の発生条件が書かれていないので、最後のラウンドのあとに解放します。KPはいつでも始められます。",
    "Nothing says when “{name}” happens, so it is unlocked after the last round. The KP can start it at any time.",
)
_LIMIT = Text(
    "「{name}」の制限は{rounds}ラウンドとしました。", "“{name}” was given a limit of {rounds} rounds."
)


class _Allowed(Skills):
    """As the editor keeps them: `目星`, `目星/2`, `図書館-20`."""

    def __init__(self, skills: SkillNames) -> None:
        self.skills, self.known = skills, re.compile(phrasing.known_skill(skills), re.I)

    def read(self, text: str, at: At) -> Any:
        names: list[str] = []
        for name, amount, divisor in () if is_none(text) else skills_in(text, at):
            if exact(name) in text:
                names.append(name)
                continue
            change = f"/{divisor}" if divisor > 1 else f"{amount:+d}" if amount else ""
            *others, last = self._apart(name) or [""]
            if re.search("[ぁ-ゖ]", self.known.sub("", fold(name))) and not re.search(
                rf"[〈<＜《]{re.escape(name)}", text
            ):
                at.keep(name)  # Words, and no skill that the author made up.
                continue
            names += [each for each in (*others, last + change) if each and each not in names]
        return tuple(names)

    def knows(self, text: str, at: At) -> bool:
        return bool(self.known.match(fold(text))) or super().knows(text, at)

    def _apart(self, name: str) -> list[str]:
        """`目星・図書館`, and `目星図書館`."""
        known = self.known.findall(fold(name))
        is_run = "".join(known) == re.sub(r"[・&]", "", fold(name))
        return (
            [*map(self.skills.canonical, known)]
            if is_run
            else [self.skills.canonical(name)]
            if "・" in name
            else [*self.skills.read(name)]
        )

    def write(self, value: Any, at: At) -> str:
        labels = ", ".join(render(self.skills.label(name), "en") for name in value)
        is_plain = at.language == "en" and re.fullmatch(r"[A-Za-z ,]+", labels)
        if is_plain and self.read(labels, at.trial()) == value:
            return labels
        return "".join(
            f"〈{name}〉" if value.count(name) == 1 and self._is_plain(name, at) else exact(name)
            for name in value
        )

    def _is_plain(self, name: str, at: At) -> bool:
        is_word = re.fullmatch(r"[^\W_]+(?:[-+/×]\d+|（\w+）)?", name) and is_usual(name)
        return bool(is_word) and self.read(f"〈{name}〉", at.trial()) == (name,)


class _Limits(Value):
    extent = "list"


class _Slots(Links):
    def __init__(self) -> None:
        self.link = Whom()
        self.pattern = rf"(?:{self.link.pattern})(?: ?[、,] ?(?:{self.link.pattern}))*"


_AFTER_ROUND = after_round("after_round", hidden=True)
_AS_ROUND_STARTS = tuple(
    Phrase(
        hear=(rf"第?{number} ?(?:ラウンド|r)目?(?:の?(?:開始時|最初)|から)[にで]?(?:公開(?:する|される)?)?",),
        sets={"hidden": True, "after_round": number - 1},
    )
    for number in range(2, 10)
)
_AFTER_OTHER = Phrase(
    hear=(
        r"{after_scene}(?:の|を|が|に|(?<=[」』]))(?:トリガー|(?:トリガー|クローズデータ)[がを]公開|調査判定に成功|調査に成功|調査|成功|終了|クリア|行った|終えた|後)"
        r"(?:する|した|された|される)?(?:と|後|時|とき|ら|場合)?(?:に|で|により)?(?:公開(?:する|される)?)?",
        r"(?:revealed )?(?:after|by) {after_scene}",
    ),
    sets={"hidden": True},
)
_LIMITS = (
    Phrase(
        Text("1ラウンドに{tries}回まで", "{tries} tries a round"),
        (
            r"(?:1|各|毎) ?(?:ラウンド|r)(?:に|につき)? ?{tries} ?回(?:まで|のみ|だけ|しか(?:ロールに)?(?:挑戦|判定)?できない)?",
            r"{tries} (?:try|tries|attempts?) (?:a|per) round",
        ),
    ),
    Phrase(
        Text("{only}のみ", "only {only}"),
        (
            r"{only}(?:の探索者)?(?:のみ|だけ|限定|専用)(?:が?(?:ロール|判定|調査)(?:できる|可能|可))?",
            "{only} only",
        ),
    ),
)


def _item(skills: SkillNames, modifiers: Label, effects: Entries, penalties: Entries) -> PartFormat:
    return PartFormat(
        Item(),
        Text("調査項目", "Investigation item|Investigation items"),
        (
            Label("name", Text("項目名", "Name")),
            Label("", Text("オープンデータ", "Open data")),
            Label(
                "skills",
                Text(
                    "指定技能|技能|使用技能|判定技能|必要技能|判定", "Allowed skills|Skills|Skill|Roll|Check"
                ),
                _Allowed(skills),
                sign=True,
            ),
            Label("rank", Text("情報ランク|ランク", "Rank"), sign=True),
            phrasing.CATEGORY,
            modifiers,
            Label("restriction", Text("制限", "Restriction|Restrictions|Limit"), _Limits(), _LIMITS),
            Label("only", Text("限定", "Only"), _Slots()),
            Label(
                "",
                Text("公開条件|出現条件|開示条件|解放条件", "Revealed|Condition|Reveal condition|Appears"),
                phrases=(_AFTER_ROUND, *_AS_ROUND_STARTS, _AFTER_OTHER, HIDDEN, HIDDEN_SOMEHOW),
                sets={"hidden": True},
            ),
            Label(
                "after_scene",
                Text("このシーンの後に公開", "After scene"),
                Either(phrasing.TO_SCENE, phrasing.TO_ITEM),
            ),
            Label(
                "content",
                Text(
                    "情報内容|内容|情報|クローズデータ|成功|成功時",
                    "Content|Information|Info|Closed data|Success",
                ),
            ),
            Label("bonus", Text("ボーナス|報酬", "Bonus|Reward"), effects),
            Label("trap", Text("トラップ|罠", "Trap"), effects),
            Label("trigger", Text("トリガー|トリガ", "Trigger"), effects),
            Label("penalty", Text("ペナルティ|ペナルティー", "Penalty"), penalties),
        ),
        phrases=(
            _AFTER_ROUND,
            *_AS_ROUND_STARTS,
            Phrase(hear=(r"(?:情報ランク|ランク|rank) ?:? ?{rank}",)),
            HIDDEN,
            Phrase(hear=SHOWN.hear, sets={"hidden": False}),
            *(Phrase(hear=each.hear) for each in _LIMITS),
            _AFTER_OTHER,
            HIDDEN_SOMEHOW,
        ),
        closed="content",
        checks="skills",
        implied=conditions.shown_anyway,
        finish=conditions.note_unsaid,
    )


_START = Label(
    "start",
    Text("発生条件|公開条件|解放条件|発生|条件", "Starts|Condition|When"),
    conditions.Start(
        {
            "locked": Text("非公開|トリガー", "hidden|locked"),
            "open": Text("任意|選べる|公開|いつでも|最初から|PLの任意", "on offer|optional|any time"),
            "due": Text("開始時に強制|フェイズ開始時|フェイズ開始時に強制", "forced at the start"),
        }
    ),
    (
        after_round("after_round"),
        Phrase(
            hear=(
                r"第?{after_round} ?(?:ラウンド|r)目?の?(?:経過|終了)(?:時|後)?[にで]?強制(?:的に)?(?:発生)?(?:する)?",
                r"forced after round {after_round}",
            ),
            sets={"forced": True},
        ),
        Phrase(hear=("強制(?:発生)?|forced",), sets={"forced": True}),
    ),
    always=True,
)


def _finish_scene(scene: Scene, at: At) -> Scene:
    return scene if at.given & {"start", "after_round"} else replace(scene, after_round=_UNSAID)


def _scene(sheet: LinkTarget, effects: Entries) -> PartFormat:
    return PartFormat(
        Scene(),
        Text("スポットシーン", "Spot scene|Spot scenes"),
        (
            _START,
            Label("text", Text("描写|内容|本文", "Description|Text|Read aloud")),
            Label("opening", Text("開始時|シーン開始時", "Opening|At the start"), effects),
            Label("outcome", Text("終了時|シーン終了時|トリガー", "Outcome|At the end|Trigger"), effects),
            Label(
                "monsters",
                Text("エネミー|敵|登場エネミー|戦闘", "Enemies|Enemy|Monsters|Foes"),
                Links(sheet),
                gathers=True,
            ),
            Label("foes", Text("簡易エネミー", "Quick enemies"), Entries(PartFormat(Foe()))),
        ),
        phrases=(*_START.phrases, Phrase(hear=("{start}(?:発生)?",))),
        finish=_finish_scene,
    )


def _with_limit(phase: Phase, at: At) -> Phase:
    """`◆調査フェイズ 全4ラウンド` gives the limit where the name would be."""
    found = re.search(
        r"(?:制限(?:ラウンド)?|全) ?:? ?([1-9]\d?)(?!\d)|(?<!\d)([2-9]) ?(?:ラウンド|rounds)",
        fold(phase.name),
    )
    phase = replace(phase, rounds=int(found[1] or found[2])) if found else phase
    at.guess(_LIMIT(name=phase.title, rounds=phase.rounds))
    return phase


def _forcing(effects: tuple[Effect, ...], sudden: set[Unlock]) -> Iterator[Effect]:
    """A scene that is marked 強制 is forced by whatever triggers it."""
    return (
        replace(each, forced=True) if isinstance(each, Unlock) and each in sudden else each
        for each in effects
    )


def _finish_phase(phase: Phase, at: At) -> Phase:
    """A condition that names an item is that item's trigger. A scene that nothing brings about comes last."""
    phase = phase if "rounds" in at.given else _with_limit(phase, at)
    sudden = {Unlock(scene=each.id) for each in phase.scenes if each.forced and each.after_round == _UNSAID}
    items = {item.id: replace(item, trigger=tuple(_forcing(item.trigger, sudden))) for item in phase.items}
    for item in phase.items:
        if item.after_scene.startswith(PENDING):
            items[item.id] = replace(items[item.id], after_scene="")
            source, reveal = items.get(item.after_scene[1:]), Reveal(item=item.id)
            if source and reveal not in source.on_opening:
                items[source.id] = replace(source, trigger=(*source.trigger, reveal))
    unlocked = {effect.scene for _, effect in phase.effects() if isinstance(effect, Unlock)}

    def timed(scene: Scene) -> Scene:
        if scene.after_round != _UNSAID:
            return scene
        if scene.id in unlocked:
            return replace(scene, after_round=None)
        at.guess(_AT_THE_END(name=scene.title))
        return replace(scene, after_round=phase.rounds)

    return replace(phase, items=tuple(items.values()), scenes=tuple(map(timed, phase.scenes)))


_ROUNDS = (
    Phrase(
        Text("制限{rounds}ラウンド", "{rounds} rounds"),
        (
            r"(?!1 ?(?:ラウンド|r).)(?:制限(?:ラウンド)?|全|limit)? ?:? ?{rounds} ?(?:ラウンド|r|rounds?)?(?:制限|まで)?",
        ),
    ),
    Phrase(
        Text("1ラウンド{time}", "a round is {time}"),
        (
            r"1 ?(?:ラウンド|r)(?:あたり)? ?[=:は]? ?{time}",
            r"(?:1|one|each) round ?(?:=|is|:) ?{time}",
            "{time} (?:a|per|each) round",
        ),
    ),
)
_HEARD_ROUNDS = tuple(Phrase(hear=each.hear) for each in _ROUNDS)


def _phase(modifiers: Label, item: PartFormat, scene: PartFormat) -> PartFormat:
    return PartFormat(
        Phase(),
        Text("調査フェイズ|調査フェーズ|調査パート", "Investigation phase|Phase|Investigation"),
        (
            Label(
                "rounds",
                Text("制限ラウンド|ラウンド数|制限ラウンド数|リミット|制限", "Round limit|Rounds"),
                phrases=_HEARD_ROUNDS,
                sign=True,
                always=True,
            ),
            Label(
                "time",
                Text("1ラウンドの時間|1ラウンド|1ラウンドあたりの時間|1R", "A round lasts|Round length"),
            ),
            modifiers,
        ),
        (Child("items", item, usual=True), Child("scenes", scene)),
        _ROUNDS,
        finish=_finish_phase,
    )


_SLOT = PartFormat(
    Slot(),
    Text("配役", "Slot|Slots"),
    (Label("handout", Text("ハンドアウト", "Handout"), Link(LinkTarget(Handout))),),
)


def _with_slots(file: ScenarioFile, at: At) -> ScenarioFile:
    """`HO1のみ` needs a slot for whoever has that handout. Its id follows the handout's, to outlast a revision."""
    slots: list[Slot] = [*file.mechanics.slots]
    handouts = {PENDING + handout.id: handout for handout in file.book.handouts}

    def cast(found: Found) -> object:
        if not found.target or not (handout := handouts.get(found.value)):
            return found.value
        if all(slot.handout != handout.id for slot in slots):
            slots.append(Slot(f"for-{handout.id}", handout.name, handout.id))
        return next(slot.id for slot in slots if slot.handout == handout.id)

    phases = rewrite(tuple(conditions.tied(phase, at) for phase in file.mechanics.phases), cast)
    return replace(file, mechanics=replace(file.mechanics, slots=tuple(slots), phases=phases))


def _warnings(blank: State, file: ScenarioFile) -> Iterator[PlotWarning]:
    state = replace(blank, session=Session(file.mechanics), book=file.book, book_sheets=file.sheets)
    for phase in file.mechanics.phases:
        for warning in warnings_of(state, phase):
            yield warning._replace(about=warning.about.partition("/")[2] or phase.id)


_TERMS = (
    "調査フェ[イー]ズ|investigation phase",
    "調査項目|investigation items?",
    "スポットシーン|spot scenes?",
    "制限ラウンド|round limit",
    "指定技能|allowed skills",
    "情報内容|content",
    *("項目名", "情報ランク", "情報カテゴリ", "オープンデータ", "クローズデータ"),
)


def vocabulary(blank: PhaseState[Any], sheet: PartFormat, example: Text) -> Vocabulary:
    """An edition's whole vocabulary, given its blank state, its stat block and a short phase in its words."""
    skills, to_sheet = blank.skills, LinkTarget(sheet.kind, hint=Text("敵NPC|NPC|エネミー", "NPC|enemy"))
    consequences, modifiers = phrasing.consequences(skills, to_sheet), phrasing.modifiers(skills)
    effects = Entries(*consequences, *phrasing.OPENINGS, otherwise=phrasing.NOTE)
    penalties = Entries(*consequences, otherwise=phrasing.NOTE)
    phase = _phase(modifiers, _item(skills, modifiers, effects, penalties), _scene(to_sheet, effects))
    return Vocabulary(
        sheet,
        template(example),
        PartFormat(Scenario(), children=(Child("slots", _SLOT), Child("phases", phase))),
        _with_slots,
        partial(_warnings, blank),
        terms=_TERMS,
    )
