"""The phase's words in a scenario's text."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any

from takumori.base.records import Found, replace, rewrite
from takumori.base.text import Text, render
from takumori.engine.book import Handout, ScenarioFile
from takumori.scenario.plot import PlotWarning
from takumori.scenario_text.book import STATED, template
from takumori.scenario_text.context import At
from takumori.scenario_text.hiding import HIDDEN, HIDDEN_SOMEHOW, SHOWN
from takumori.scenario_text.values import APART, Link, Links, LinkTarget, Value
from takumori.scenario_text.vocabulary import Editions, Entries, Label, PartFormat, Phrase, Vocabulary
from takumori.scenario_text.words import fold, literal, mask, split
from takumori.systems.investigation.formulas import GRADES
from takumori.systems.investigation.model import Session
from takumori.systems.investigation.plot import warnings_of
from takumori.systems.investigation.scenario import Item, Phase, Scenario, Scene, Slot
from takumori.systems.investigation.scenario_text import conditions, phrasing
from takumori.systems.investigation.scenario_text.effect_fields import Effects, Modifiers, read_whole
from takumori.systems.investigation.scenario_text.offering import OfferFinder
from takumori.systems.investigation.scenario_text.phrasing import PENDING, Whom
from takumori.systems.investigation.sheets import Foe
from takumori.systems.investigation.skills import SkillNames, unbracketed
from takumori.systems.investigation.state import PhaseState, State

_BOXED = re.compile(
    r"(?:〈_*〉|<_*>|《_*》|【_*】|\[_*\]|「_*」|\"_*\")(?: ?(?:[-+/÷] ?\d{1,3} ?%?|の半分|[×*]1/2))?"
)
"""A skill in masked text, with the change that may follow it."""
_BRACKETED_CHANGE = re.compile(r"\(([-+/÷] ?\d+) ?%?\)")
_GRADE = rf"(?:難易?度:? ?)?({'|'.join(GRADES)})(?:難易?度|成功)?"
_GRADE_FIRST = re.compile(
    rf"(?<![a-z]){_GRADE}(?:の ?| |(?=[〈<《【]))"
    r"([〈<《【][^〉>》】]{1,40}[〉>》】]|[^、,;/]{1,40}?(?=ロール|または| or |[、,;/]|$))(?:ロール)?",
    re.I,
)
_GRADE_LAST = re.compile(
    rf"(?:ロール)? ?(?:\({_GRADE}\)|(?:の ?|(?<=[〉>》】])){_GRADE}(?=$|[、,;/ 〈<]|または))", re.I
)
_JOINING = re.compile(r"(?:[・とかや&+。. ]|の?いずれか|のどちらか|で?判定|ロール)*")
_LIMIT_IN_NAME = re.compile(
    r"(?:制限(?:ラウンド)?|全) ?:? ?([1-9]\d?)(?!\d)|(?<!\d)([2-9]) ?(?:ラウンド|rounds)"
)
_LIMIT = Text(
    "「{name}」の制限は{rounds}ラウンドとしました。", "“{name}” was given a limit of {rounds} rounds."
)
_NEAREST = Text(
    "「{name}」はこの版にないため、{own}にしました。", "This edition lacks “{name}”, so it is {own}."
)


def _with_changes(folded: str) -> str:
    """`ハードの〈目星〉` and `〈目星〉（ハード）` are `〈目星〉/2` (N19)."""
    folded = _GRADE_FIRST.sub(lambda found: f"{found[2]}/{GRADES[found[1].lower()]}", folded)
    folded = _GRADE_LAST.sub(lambda found: f"/{GRADES[(found[1] or found[2]).lower()]}", folded)
    return _BRACKETED_CHANGE.sub(r"\1", folded)


def _with_difficulty(item: Item, at: At) -> Item:
    """`難易度：ハード`, on a line of its own, holds for each skill that has no other."""
    lines = (line for _, text in at.loose for line in fold(text).split("\n") if "難" in line)
    if not (found := next(filter(None, (re.fullmatch(rf"\W*{_GRADE}", line) for line in lines)), None)):
        return item
    graded = (name if re.search(r"[-+/]\d", name) else f"{name}/{GRADES[found[1]]}" for name in item.skills)
    return replace(item, skills=tuple(graded))


class _Allowed(Value):
    """Skills in any brackets or none, as the editor keeps them: `目星`, `目星/2`, `図書館-20`."""

    extent = "list"

    def __init__(self, skills: SkillNames, nearest: Callable[[str], str]) -> None:
        self.nearest = nearest
        self.skills, self.known = skills, re.compile(phrasing.known_skill(skills), re.I)

    def read(self, text: str, at: At) -> Any:
        names: list[str] = []
        for piece in split(text if '"' in text else _with_changes(fold(text)), APART):
            masked = mask(piece)
            boxed = [piece[slice(*each.span())] for each in _BOXED.finditer(masked)]
            if boxed and not _JOINING.fullmatch(_BOXED.sub("", masked)):
                at.keep(text)
            for word in boxed or [piece]:
                if (exact := literal(word)) is not None:
                    names.append(exact)
                    continue
                for name in self._apart(word):
                    if word[0] not in "〈<＜《" and re.search("[ぁ-ゖ。]", self.known.sub("", fold(name))):
                        at.keep(text)  # Words, and no skill that the author made up.
                    elif (own := self.nearest(name)) not in names:
                        names.append(own)
                        if own != name:
                            at.guess(_NEAREST(name=name, own=self.skills.label(own)))
        return tuple(names)

    def _apart(self, word: str) -> Iterable[str]:
        """`目星・図書館` and `目星図書館` are two, and `製作・料理` is one."""
        plain = unbracketed(word.rstrip("。"))
        if one := re.fullmatch(
            rf"[〈<《]?({self.known.pattern}|[A-Z]{{3}})[〉>》]?(?:ロール|判定|(/\d))", plain
        ):
            return [self.skills.canonical(one[1]) + (one[2] or "")]
        known = self.known.findall(plain)
        if "".join(known) == re.sub("[・&]", "", plain):
            return map(self.skills.canonical, known)
        return [self.skills.canonical(plain)] if "・" in plain else self.skills.read(plain)

    def knows(self, text: str, at: At) -> bool:
        text = _with_changes(fold(text))
        is_boxed = _BOXED.match(mask(text)) and self.read(text, trial := at.trial()) and trial.quiet
        return bool(is_boxed or self.known.match(fold(text)))

    def write(self, value: Any, at: At) -> str:
        return at.listed(render(self.skills.label(name), at.language) for name in value)


class _Limits(Value):
    extent = "list"


def _after_round(**sets: Any) -> Phrase:
    """`2ラウンド経過で公開`."""
    return Phrase(
        r"第? ?{after_round} ?(?:ラウンド|r)目?[がのを]?(?:経過|終了|後)(?:した|する)?(?:時|後|ら|とき|場合|と)?(?:に|で)?"
        r"(?:(?:公開|開示|解放|出現|発生)(?:する|される)?)?",
        r"(?:(?:revealed|shown|appears?|unlocked) )?(?:after|at the end of) (?:round {after_round}|{after_round} rounds?)",
        sets=sets,
    )


_AS_ROUND_STARTS = tuple(
    Phrase(
        rf"第?{number} ?(?:ラウンド|r)目?(?:の?(?:開始時|最初)|から)[にで]?(?:公開(?:する|される)?)?",
        sets={"hidden": True, "after_round": number - 1},
    )
    for number in range(2, 10)
)
_AFTER_OTHER = Phrase(
    r"{after_scene}(?:の|を|が|に|(?<=[」』]))(?:トリガー|(?:トリガー|クローズデータ)[がを]公開|調査判定に成功|調査に成功|調査|成功|終了|クリア|行った|終えた|後)"
    r"(?:する|した|された|される)?(?:と|後|時|とき|ら|場合)?(?:に|で|により)?(?:公開(?:する|される)?)?",
    r"(?:revealed )?(?:after|by) {after_scene}",
    sets={"hidden": True},
)
_CONDITIONS = (_after_round(hidden=True), *_AS_ROUND_STARTS, _AFTER_OTHER, HIDDEN, HIDDEN_SOMEHOW)
_LIMITS = (
    Phrase(
        r"(?:1|各|毎) ?(?:ラウンド|r)(?:に|につき)? ?{tries} ?回(?:まで|のみ|だけ|しか(?:ロールに)?(?:挑戦|判定)?できない)?",
        r"{tries} (?:try|tries|attempts?) (?:a|per) round",
    ),
    Phrase(
        r"{only}(?:の探索者)?(?:のみ|だけ|限定|専用)(?:が?(?:ロール|判定|調査)(?:できる|可能|可))?",
        "{only} only|only {only}",
    ),
)


def _item(allowed: Value, modifiers: Label, effects: Entries, penalties: Entries) -> PartFormat:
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
                allowed,
                sign=True,
            ),
            Label("rank", Text("情報ランク|ランク", "Rank"), sign=True),
            phrasing.CATEGORY,
            modifiers,
            Label("restriction", Text("制限", "Restriction|Restrictions|Limit"), _Limits(), _LIMITS),
            Label("only", Text("限定", "Only"), Links(Whom())),
            Label(
                "",
                Text("公開条件|出現条件|開示条件|解放条件", "Revealed|Condition|Reveal condition|Appears"),
                phrases=_CONDITIONS,
                sets={"hidden": True},
            ),
            Label(
                "after_scene",
                Text("このシーンの後に公開", "After scene"),
                Link(phrasing.TO_SCENE, phrasing.TO_ITEM._replace(prefix=PENDING, spare=True)),
                pattern=phrasing.names(phrasing.TO_SCENE, phrasing.TO_ITEM),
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
        phrases=(Phrase(r"(?:情報ランク|ランク|rank) ?:? ?{rank}"), SHOWN, *_LIMITS, *_CONDITIONS),
        closed="content",
        checks="skills",
        finish=lambda item, at: _with_difficulty(read_whole(item, at), at),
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
        _after_round(),
        Phrase(
            r"第?{after_round} ?(?:ラウンド|r)目?の?(?:経過|終了)(?:時|後)?[にで]?強制(?:的に)?(?:発生)?(?:する)?",
            r"forced after round {after_round}",
            sets={"forced": True},
        ),
        Phrase("強制(?:発生)?|forced", sets={"forced": True}),
    ),
    always=True,
)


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
                Links(Link(sheet)),
                gathers=True,
            ),
            Label("foes", Text("簡易エネミー", "Quick enemies"), Entries(PartFormat(Foe()))),
            STATED,
        ),
        phrases=(*_START.phrases, Phrase("{start}(?:発生)?")),
        finish=lambda scene, at: conditions.note_untimed(read_whole(scene, at), at),
    )


def _with_limit(phase: Phase, at: At) -> Phase:
    """`◆調査フェイズ 全4ラウンド` gives the limit where the name would be."""
    if "rounds" in at.given:
        return phase
    found = _LIMIT_IN_NAME.search(fold(phase.name))
    phase = replace(phase, rounds=int(found[1] or found[2])) if found else phase
    at.guess(_LIMIT(name=phase.title, rounds=phase.rounds))
    return phase


_ROUNDS = (
    Phrase(
        r"(?!1 ?(?:ラウンド|r).)(?:制限(?:ラウンド)?|全|limit)? ?:? ?{rounds} ?(?:ラウンド|r|rounds?)?(?:制限|まで)?"
    ),
    Phrase(
        r"1 ?(?:ラウンド|r)(?:あたり)? ?[=:は]? ?{time}",
        r"(?:1|one|each|a) round ?(?:=|is|:) ?{time}",
        "{time} (?:a|per|each) round",
    ),
)


def _phase(modifiers: Label, item: PartFormat, scene: PartFormat) -> PartFormat:
    return PartFormat(
        Phase(),
        Text("調査フェイズ|調査フェーズ|調査パート", "Investigation phase|Phase|Investigation"),
        (
            Label(
                "rounds",
                Text("制限ラウンド|ラウンド数|制限ラウンド数|リミット|制限", "Round limit|Rounds"),
                phrases=_ROUNDS,
                sign=True,
                always=True,
            ),
            Label(
                "time",
                Text("1ラウンドの時間|1ラウンド|1ラウンドあたりの時間|1R", "A round lasts|Round length"),
            ),
            modifiers,
        ),
        {"items": item, "scenes": scene},
        _ROUNDS,
        finish=lambda phase, at: _with_limit(read_whole(phase, at), at),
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


def vocabulary(
    blank: PhaseState[Any],
    sheet: PartFormat,
    example: Text,
    editions: Editions | None = None,
    nearest: Callable[[str], str] = str,
) -> Vocabulary:
    """An edition's whole vocabulary, given its blank state, its stat block and a short phase in its words.

    `nearest` gives its own check for one that is another edition's.
    """
    skills, to_sheet = blank.skills, LinkTarget(sheet.kind, hint=Text("敵NPC|NPC|エネミー", "NPC|enemy"))
    consequences, finder = phrasing.consequences(skills, to_sheet), OfferFinder(skills, to_sheet)
    effects = Effects(finder, *consequences, *phrasing.OPENINGS)
    entries = Modifiers(finder, phrasing.modifier(skills))
    modifiers = Label("modifiers", Text("補正|修正|判定補正", "Modifiers|Modifier"), entries, unlabelled=True)
    item = _item(_Allowed(skills, nearest), modifiers, effects, Effects(finder, *consequences))
    phase = _phase(modifiers, item, _scene(to_sheet, effects))
    return Vocabulary(
        sheet,
        template(example),
        PartFormat(Scenario(), children={"slots": _SLOT, "phases": phase}),
        _with_slots,
        partial(_warnings, blank),
        terms=_TERMS,
        editions=editions,
    )
