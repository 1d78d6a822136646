"""The parts of sheets that a session itself saves. They are one shape for every edition."""

from takumori.base.fields import flag, line, number, optional_number
from takumori.base.listed import Listed
from takumori.base.records import record
from takumori.base.text import Text
from takumori.engine.character import Status
from takumori.systems.investigation.formulas import check_damage, check_harm, read_loss

HP_LIMIT = 9_999

_DAMAGE_HINT = Text(
    "例：1D6+DB（DBはダメージ・ボーナス）", "For example 1D6+DB, where DB is the damage bonus"
)
LOSS_HINT = Text("例：1/1D6", "For example 1/1D6")


@record("coc6.QuickEnemy")
class Foe(Listed):
    """The few numbers from which an edition makes an enemy's sheet."""

    name: str = line(Text("名前", "Name"))
    hp: int = number(Text("HP", "HP"), 12, low=1, high=HP_LIMIT)
    dexterity: int = number(Text("DEX", "DEX"), 10)
    chance: int = number(Text("攻撃の成功率", "Attack chance"), 40)
    dodge: int = number(Text("回避", "Dodge"), 20)
    armour: int = number(Text("装甲", "Armour"))
    damage: str = line(Text("ダメージ", "Damage"), "1D6", validate=check_harm)
    horror: str = line(Text("目撃時の正気度喪失", "SAN loss on sight"), hint=LOSS_HINT, validate=read_loss)
    unflinching: bool = flag(Text("HPが0になるまで倒れない", "Stays up until HP is 0"))


@record("coc6.Weapon")
class WeaponStats(Listed):
    """What a weapon has in every edition. Each edition's own extends it."""

    name: str = line(Text("名前", "Name"))
    skill: str = line(Text("技能", "Skill"))
    own_chance: int | None = optional_number(
        Text("成功率", "Chance"), hint=Text("空欄なら技能の値", "Blank takes the skill’s")
    )
    damage: str = line(Text("ダメージ", "Damage"), "1D6", hint=_DAMAGE_HINT, validate=check_damage)
    ammunition: int | None = optional_number(Text("残弾", "Shots left"))
    malfunction: int | None = optional_number(
        Text("故障ナンバー", "Malfunction"), low=1, high=100, spellings={"00": 100}
    )
    text: str = line(Text("射程・攻撃回数など", "Range, attacks a round and the like"))


@record("coc6.Bout")
class Bout:
    """An insanity's symptom and length."""

    symptom: str = line(
        Text("症状", "Symptom"), hint=Text("PCのものは、プレイヤーも読めます。", "Players can read a PC’s.")
    )
    left: int = number(Text("残り", "Left"))
    """Rounds, hours or months, as the edition has it. 0 is undecided."""
    length: str = line(
        Text("その他の期間", "Another length"),
        hint=Text("例：30時間。自動では減りません。", "Such as 30 hours. It is not counted down."),
    )
    counted: int = 0
    """The round of the fight up to which `left` has been counted down."""


NO_BOUT = Bout()


@record("coc6.Vitals")
class Vitals:
    """What play wears down on an investigator's sheet. An edition fills in what it has."""

    id: str
    wounds: int = 0
    mp_spent: int = 0
    own_san: int | None = None
    san_at_reset: int | None = None
    san_lost: int = 0
    stunned: bool = False
    temporary_insanity: bool = False
    indefinite_insanity: bool = False
    others: tuple[int, ...] = ()
    """Whatever else it wears down, such as luck. Saves hold them in the edition's order."""


@record("coc6.Outset")
class Outset:
    """What play changes on a sheet, as the scenario found it. Never in a player's view."""

    vitals: Vitals
    statuses: tuple[Status, ...] = ()
    temporary: Bout = NO_BOUT
    indefinite: Bout = NO_BOUT
    ticked: tuple[str, ...] = ()
    weapons: tuple[WeaponStats, ...] = ()
    own_max_hp: int | None = None
    armour: int = 0
    bout: Bout | None = None
    """One of madness that was under way, in an edition that has them."""
    in_summary: bool = False
