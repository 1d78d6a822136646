"""A scenario as it is written. It knows no party and no progress, and is the shape of the scenario file."""

from collections.abc import Iterator
from typing import ClassVar, Literal, TypeAlias

from takumori.base.fields import choice, flag, line, link, links, number, optional_number, paragraph
from takumori.base.listed import Listed
from takumori.base.records import record
from takumori.base.text import Catalog, Text
from takumori.effects.clauses import Qualified
from takumori.effects.conditions import OUTCOMES, Condition
from takumori.engine.book import NEVER_SHOWN, SHEET_PREFIX, Handout, ScenarioPart
from takumori.systems.investigation.formulas import check_harm, read_loss
from takumori.systems.investigation.sheets import Foe

OPENER = "opener"
PARTY = "party"
ROUND_LIMIT = 99

_NAME = Text("名前", "Name")
_POINTS = Text("補正（%）", "Modifier (%)")
_ANY = Text("空欄ならすべて。", "Leave blank for any.")
_HOW_MUCH = Text("量", "Amount")
_KP_NOTES = Text("KP用メモ", "KP’s notes")


class T(Catalog, prefix="phase.scenario"):
    untitled = Text("（無題）", "(untitled)")


class _Part(ScenarioPart):
    untitled: ClassVar[Text] = T.untitled


@record("coc6.Slot")
class Slot(_Part):
    """A part that one investigator fills at play."""

    id_prefix: ClassVar[str] = "slot"

    name: str = line(_NAME, hint=Text("例：依頼人の旧友", "For example: the client’s old friend"))
    handout: str = link(Handout.id_prefix)
    """It goes to whoever fills it."""


@record("coc6.Modifier")
class Modifier(Qualified):
    """Open data. Each blank field matches anything."""

    amount: int = number(_POINTS, 10, low=-100, high=100)
    slot: str = link("slot")
    skill: str = line(Text("技能", "Skill"), hint=_ANY)
    category: str = line(Text("情報カテゴリ", "Category"), hint=_ANY)
    name: str = line(Text("理由", "Reason"))


@record("coc6.Boost")
class Boost(Qualified):
    """A modifier on later rolls (I8). Each blank field matches anything."""

    kind: Literal["modifier"] = "modifier"
    whom: str = link("slot", words=(OPENER, PARTY))
    amount: int = number(_POINTS, 10, low=-100, high=100)
    lasts: Literal["next", "phase", "scenario"] = choice(
        Text("持続時間", "Lasts"),
        {
            "next": Text("次の1回", "One roll"),
            "phase": Text("フェイズ中", "The phase"),
            "scenario": Text("シナリオ中", "The scenario"),
        },
    )
    item: str = link("item")
    skill: str = line(Text("技能", "Skill"), hint=_ANY)
    category: str = line(Text("情報カテゴリ", "Category"), hint=_ANY)
    rolls: Literal["investigation", "any"] = choice(
        Text("効く判定", "On which rolls"),
        {"investigation": Text("調査判定", "Investigation rolls"), "any": Text("すべての判定", "Every roll")},
    )

    @property
    def is_general(self) -> bool:
        """It reaches rolls on the sheet, in a fight and in the text. Those have no item, and so no category."""
        return self.rolls == "any" and not (self.item or self.category)


@record("coc6.Condition")
class Afflict(Qualified):
    """A status on the sheet, which modifies checks in and out of the phase until the KP removes it."""

    kind: Literal["status"] = "status"
    whom: str = link("slot", words=(OPENER, PARTY))
    name: str = line(Text("状態の名前", "Status"))
    amount: int = number(Text("判定への補正（%）", "Modifier to checks (%)"), low=-100, high=100)


@record("coc6.Shock")
class Shock(Qualified):
    kind: Literal["san"] = "san"
    whom: str = link("slot", words=(OPENER, PARTY))
    loss: str = line(
        Text("正気度喪失（成功/失敗）", "SAN loss (success/failure)"), "0/1D3", validate=read_loss
    )


@record("coc6.Harm")
class Harm(Qualified):
    kind: Literal["damage"] = "damage"
    whom: str = link("slot", words=(OPENER, PARTY))
    formula: str = line(Text("ダメージ", "Damage"), "1D3", validate=check_harm)
    bare: bool = flag(Text("装甲で軽減しない", "Armour does not count"))


@record("coc6.Recover")
class Recover(Qualified):
    kind: Literal["recover"] = "recover"
    whom: str = link("slot", words=(OPENER, PARTY))
    gauge: Literal["san", "hp", "mp"] = choice(
        Text("回復するもの", "What recovers"),
        {"san": Text("正気度", "SAN"), "hp": Text("HP", "HP"), "mp": Text("MP", "MP")},
    )
    formula: str = line(_HOW_MUCH, "1D3", validate=check_harm)


@record("coc6.Drain")
class Drain(Qualified):
    """A loss of MP."""

    kind: Literal["drain"] = "drain"
    whom: str = link("slot", words=(OPENER, PARTY))
    formula: str = line(_HOW_MUCH, "1D3", validate=check_harm)


@record("coc6.Learn")
class Learn(Qualified):
    """A skill rises for good."""

    kind: Literal["learn"] = "learn"
    whom: str = link("slot", words=(OPENER, PARTY))
    skill: str = line(Text("技能", "Skill"))
    formula: str = line(_HOW_MUCH, "1", validate=check_harm)


@record("coc6.Gain")
class Gain(Qualified):
    kind: Literal["gain"] = "gain"
    whom: str = link("slot", words=(OPENER, PARTY))
    name: str = line(Text("アイテム", "Object"))


@record("coc6.Note")
class Note(Listed):
    """Words alone, which wait for nothing."""

    when: ClassVar[Condition] = Condition()
    is_offer: ClassVar[bool] = False
    words: ClassVar[str] = ""

    kind: Literal["text"] = "text"
    text: str = paragraph(Text("内容", "Text"))


@record("coc6.Strengthen")
class Strengthen(Qualified):
    """It holds for every copy of one of the book's sheets or, with no `sheet` and no `name`, for every enemy."""

    kind: Literal["strengthen"] = "strengthen"
    sheet: str = link(SHEET_PREFIX)
    hp: int = number(Text("HP", "HP"), low=-999)
    armour: int = number(Text("装甲", "Armour"), low=-999)
    chance: int = number(Text("攻撃の成功率（%）", "Attack chance (%)"), low=-100, high=100)
    damage: str = line(Text("追加ダメージ", "Extra damage"), validate=check_harm)
    more: int = number(Text("増える数", "Reinforcements"), high=20)
    name: str = line(
        Text("NPCの名前", "NPC’s name"),
        hint=Text("シナリオにシートがないNPCに。", "For an NPC that has no sheet in the scenario."),
    )
    way: Literal["stronger", "weaker", "changed"] = choice(
        Text("変化", "It grows"),
        {
            "stronger": Text("強化", "Stronger"),
            "weaker": Text("弱体化", "Weaker"),
            "changed": Text("変化", "Different"),
        },
    )
    """What players are told of one that has no numbers."""

    @property
    def signs(self) -> set[bool]:
        """For each of its changes, whether it is upwards."""
        changes = (self.hp, self.armour, self.chance, len(self.damage), self.more)
        return {change > 0 for change in changes if change}

    def vague(self) -> "Strengthen":
        """Players learn that an enemy grows stronger or weaker, but not which, nor by how much."""
        if len(signs := self.signs) != 1:
            return Strengthen(way="changed" if signs else self.way)
        return Strengthen(way="stronger" if True in signs else "weaker")


@record("coc6.Reveal")
class Reveal(Qualified):
    kind: Literal["reveal"] = "reveal"
    item: str = link("item")


@record("coc6.Unlock")
class Unlock(Qualified):
    kind: Literal["scene"] = "scene"
    scene: str = link("scene")
    forced: bool = flag(Text("強制的に起こす", "Force it"))


Personal: TypeAlias = Boost | Afflict | Shock | Harm | Recover | Drain | Learn | Gain
"""What falls on investigators."""
Consequence: TypeAlias = Personal | Note | Strengthen
"""What can still happen once the phase is over."""
Effect: TypeAlias = Consequence | Reveal | Unlock


def is_blank(effect: Effect) -> bool:
    """It was added and never filled in, and so does nothing."""
    match effect:
        case Afflict(name="") | Gain(name="") | Shock(loss="") | Note(text="") | Learn(skill=""):
            return True
    return getattr(effect, "formula", None) == ""


def is_switch(effect: Effect) -> bool:
    """An offer that is carried, and switched on beside a roll."""
    has_roll = effect.when.kind in OUTCOMES
    return isinstance(effect, Boost) and effect.is_offer and not (effect.option or has_roll)


def awaits_kp(effect: Effect) -> bool:
    return effect.is_offer and not is_switch(effect)


@record("coc6.Item")
class Item(_Part):
    id_prefix: ClassVar[str] = "item"

    name: str = line(Text("項目名", "Name"))
    skills: tuple[str, ...] = ()
    category: str = line(Text("情報カテゴリ", "Category"))
    modifiers: tuple[Modifier, ...] = ()
    rank: int = number(Text("情報ランク（1はなし）", "Rank (1 is none)"), 1, low=1, high=20)
    only: tuple[str, ...] = links("slot")
    """The slots that may roll; anyone, if there are none."""
    tries: int | None = optional_number(Text("1ラウンドの挑戦回数", "Tries a round"), low=1, high=20)
    restriction: str = line(Text("そのほかの制限", "Other restrictions"))

    content: str = paragraph(Text("情報内容", "Content"))
    bonus: tuple[Effect, ...] = ()
    trap: tuple[Effect, ...] = ()
    trigger: tuple[Effect, ...] = ()
    penalty: tuple[Consequence, ...] = ()
    notes: str = paragraph(_KP_NOTES, hint=NEVER_SHOWN)

    hidden: bool = flag(Text("最初は非公開", "Hidden at first"))
    after_round: int | None = optional_number(
        Text("このラウンドの終了時に公開", "Revealed after round"), low=1, high=ROUND_LIMIT
    )
    after_scene: str = link("scene")

    @property
    def on_opening(self) -> tuple[Effect, ...]:
        return (*self.bonus, *self.trap, *self.trigger)


@record("coc6.Scene")
class Scene(_Part):
    """A spot scene."""

    id_prefix: ClassVar[str] = "scene"

    name: str = line(Text("シーン名", "Name"))
    text: str = paragraph(
        Text("描写", "Description"),
        hint=Text("シーンが始まると、プレイヤーも読めます。", "Players can read this once the scene starts."),
    )
    notes: str = paragraph(_KP_NOTES, hint=NEVER_SHOWN)
    start: Literal["locked", "open", "due"] = choice(
        Text("フェイズ開始時", "When the phase starts"),
        {
            "locked": Text("非公開", "Hidden"),
            "open": Text("選べる", "On offer"),
            "due": Text("強制", "Forced"),
        },
    )
    after_round: int | None = optional_number(
        Text("このラウンドの終了時に解放", "Unlocked after round"), low=1, high=ROUND_LIMIT
    )
    forced: bool = flag(Text("そのとき強制的に起こす", "Force it at that point"))
    opening: tuple[Effect, ...] = ()
    outcome: tuple[Effect, ...] = ()
    foes: tuple[Foe, ...] = ()
    monsters: tuple[str, ...] = links(SHEET_PREFIX)

    @property
    def has_foes(self) -> bool:
        return bool(self.foes or self.monsters)


@record("coc6.Phase")
class Phase(_Part):
    id_prefix: ClassVar[str] = "phase"

    name: str = line(Text("フェイズ名", "Name"))
    rounds: int = number(Text("制限ラウンド", "Round limit"), 3, low=1, high=ROUND_LIMIT)
    time: str = line(
        Text("1ラウンドの時間", "A round lasts"), hint=Text("例：半日", "For example: half a day")
    )
    intro: str = paragraph(
        Text("導入", "Introduction"),
        hint=Text(
            "フェイズが始まると、プレイヤーも読めます。", "Players can read this once the phase starts."
        ),
    )
    notes: str = paragraph(_KP_NOTES, hint=NEVER_SHOWN)
    modifiers: tuple[Modifier, ...] = ()
    items: tuple[Item, ...] = ()
    scenes: tuple[Scene, ...] = ()

    def effects(self) -> Iterator[tuple[Item | Scene, Effect]]:
        """Every effect, with its owner."""
        for item in self.items:
            yield from ((item, effect) for effect in (*item.on_opening, *item.penalty))
        for scene in self.scenes:
            yield from ((scene, effect) for effect in (*scene.opening, *scene.outcome))


@record("coc6.Scenario")
class Scenario:
    name: str = line(Text("シナリオ名", "Scenario title"))
    notes: str = paragraph(_KP_NOTES, hint=NEVER_SHOWN)
    slots: tuple[Slot, ...] = ()
    phases: tuple[Phase, ...] = ()
