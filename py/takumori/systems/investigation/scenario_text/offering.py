"""The numbers in a sentence that the grammar could not account for. Each is only ever offered."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from takumori.base.errors import Error
from takumori.base.records import replace, specs
from takumori.scenario_text.context import At
from takumori.scenario_text.values import FORMULA, Link, LinkTarget
from takumori.scenario_text.words import any_of, fold
from takumori.systems.investigation import scenario as s
from takumori.systems.investigation.scenario_text import phrasing
from takumori.systems.investigation.scenario_text.phrasing import DOWN, FALLS, HP, MP, QUOTED, RISES, SAN
from takumori.systems.investigation.skills import SkillNames

OR = r"または|又は|もしくは|あるいは|(?<![a-z])or(?![a-z])"
EITHER = r"どちらか|いずれか|どれか|選[ぶびん択]|either|choose"

_CLAUSE_END = re.compile(r"[、,;()]")
_COUNTS = (
    r" ?(?:ラウンド|ターン|時間|[日分個倍割年つ階番m]|回(?![避復])|以[上下]|未満|を超|を下|の確率|r(?![a-z]))"
)
_NUMBER = re.compile(
    rf"(?<![\da-z.#])(?:(?<![×*/])|(?<=/)(?=\d*d))(?P<sign>[-+] ?)?(?P<n>(?>{FORMULA}))(?: ?/ ?(?P<failure>(?>{FORMULA})))?"
    rf"(?P<percent> ?%)?+|(?<=hp|mp|an)(?P<close>[-+]?)(?P<glued>(?>{FORMULA}))",
    re.I,
)
_WORDS = re.compile(
    rf"(?P<san>{SAN})|(?P<hp>{HP})|(?P<mp>{MP})|(?P<armour>装甲|armou?r)|(?P<damage>ダメージ|damage)", re.I
)
_UPWARDS = re.compile(rf"回復|獲得|得[るらて]|{RISES}|recover|regain|heal", re.I)
_DOWNWARDS = re.compile(rf"{DOWN}|{FALLS}|失[ういわっ]|喪失|消費|los[es]", re.I)
_NO_EFFECT = re.compile(
    rf"最大(?:値|{SAN}|{MP})|(?<!の)最大{HP}|軽減|{SAN} ?(?:チェック|ロール|判定)に", re.I
)
"""Numbers that no effect stands for. A button for the nearest one would be a wrong one."""
_UNARMOURED = re.compile("装甲[^、]{0,6}(?:無視|無効|貫通)")
_FOES = re.compile("敵|エネミー|ボス|怪物|enem", re.I)
_NO_OWNER = re.compile(r"(?:npc)?[」』]?(?:[にへと]|から|の攻撃[でにを])", re.I)
_SOMEBODY = re.compile("者|誰|人|仲間|pc|anyone|whoever", re.I)
_AS_CONDITION = re.compile(
    rf"(?:[とやか、・] ?(?:調査項目)?(?:{QUOTED}|[①-⑳]))*(?:の?(?:両方|どちら[かも]|いずれか|すべて))?"
    r"[をがのはにへ]?の?(?:すでに|既に|先に|まだ)?(?:調査(?!でき|可能)|調べ(?!られ)|未調査|判定|読|開[いけ]|見[たて]|成功|失敗|終了"
    r"|[未非]公開|(?:公開|開示)(?:済|前|後|(?:して|されて)い|(?:する|した|された)(?:と|ら|場合|時|とき|後|なら|れば)))"
)
_OPENS = re.compile(
    "公開|開示|解放|開放|解禁|追加|出現|調べられ|調査(?:でき|可能)|発生|移行|開始|行け|reveal|unlock|force",
    re.I,
)
_FORCES = re.compile("強制|force|(?:発生|移行|開始)(?!可能|でき|させ[らる])", re.I)
_GETS = re.compile(
    rf"(?:({QUOTED}|(?<![\d,])[^\s、,()「」『』はがにをとでらばも:]{{1,20}})を(?:入手|手に入れ)|({QUOTED})を(?:獲得|取得|得))"
    rf"(?!(?:でき|し|られ)?(?:ない|ず|ません))|アイテム ?:? ?({QUOTED}|(?<=:)[^\s、,()。]{{1,30}})"
)
_STATUS = re.compile(rf"状態 ?:? ?({QUOTED}|(?<=:)[^\s、,()。]{{1,30}})|({QUOTED})(?:の?状態)(?=にな|を受)")


class FoundEffect(NamedTuple):
    start: int
    end: int
    effect: Any


def _fits(effect: Any) -> bool:
    try:
        for name, spec in specs(type(effect)).items():
            spec.check(getattr(effect, name))
    except Error:
        return False
    return True


def _last(pattern: re.Pattern[str], text: str) -> re.Match[str] | None:
    return next(reversed([*pattern.finditer(text)]), None)


class OfferFinder:
    def __init__(self, skills: SkillNames, sheet: LinkTarget) -> None:
        self.skills, self.sheet, self.skill = skills, sheet, phrasing.SkillName(skills)
        one = self.skill.one
        self._named = re.compile(
            rf"({one}(?:(?:[とやか、,・ ]|{OR})*{one}){{0,7}})(?:の?(?:{EITHER}))?(?:技能|ロール|判定|調査|成功率|[でのにがをはへ: ])*$",
            re.I,
        )

    def is_skill(self, name: str) -> bool:
        """Brackets after a skill that has no specialities hold something else: `回避（暗所のみ）`."""
        stem = self.skills.stem_of(plain := self.skills.unadjusted(name))
        return stem in ("", plain) or stem in self.skills.specialised

    def numbers(self, sentence: str, at: At, *, modifiers: bool = False) -> list[FoundEffect]:
        """In the order of the sentence. With `modifiers`, every number is taken for one."""
        text = fold(sentence)
        found = [each for number in _NUMBER.finditer(text) for each in self._number(number, at, modifiers)]
        for kind, pattern in () if modifiers else ((s.Gain, _GETS), (s.Afflict, _STATUS)):
            for got in pattern.finditer(text):
                name = sentence[slice(*got.span(got.lastindex or 0))].strip('「」『』“”"')
                found.append(FoundEffect(*got.span(), kind(whom=self.whom(text, got.start(), at), name=name)))
        return sorted((each for each in found if _fits(each.effect)), key=lambda each: each.start)

    def openings(self, sentence: str, at: At, *, is_trigger: bool) -> Iterator[FoundEffect]:
        """In a trigger, to name an item or a scene is enough, unless it is named as a condition."""
        text, link = fold(sentence), Link(phrasing.TO_ITEM, phrasing.TO_SCENE)
        bare = [name for kind in (s.Item, s.Scene) for name in at.names.within(text, kind) if len(name) > 1]
        for named in re.finditer(
            rf"{QUOTED}|[①-⑳]|{any_of(bare)}|調査項目(?:\d\d?|[a-z])(?![\da-z「『])", text, re.I
        ):
            after, is_quoted = text[named.end() :], bool(re.fullmatch(QUOTED, named[0]))
            is_said = _OPENS.search(after) or (is_trigger and (is_quoted or _OPENS.search(text)))
            if not is_said or _AS_CONDITION.match(after):
                continue
            with suppress(Error):
                hint = "シーン" * text.endswith("シーン", 0, named.start()) * is_quoted
                own = link.read(hint + sentence[slice(*named.span())], at.trial())
                if at.names.with_id(s.Item, own, at.scope):
                    yield FoundEffect(*named.span(), s.Reveal(item=own))
                else:
                    yield FoundEffect(*named.span(), s.Unlock(scene=own, forced=bool(_FORCES.search(text))))

    def whom(self, text: str, before: int, at: At, otherwise: str = s.OPENER) -> str:
        """The last that is named before a place, or else one in brackets after it."""
        whom = phrasing.WHOM.value
        assert whom is not None
        named = re.compile(
            rf"({whom.pattern})(?![〉>]|以外|を除|の?[がを]?(?:い[るれな]|同行|調査|公開))", re.I
        )
        for found in (*reversed([*named.finditer(text, 0, before)]), *named.finditer(text, before)):
            with suppress(Error):
                return str(whom.read(found[1], at.trial()))
            if not re.fullmatch(QUOTED, found[1]):  # A handout that the scenario lacks.
                break
        return otherwise

    def _monster(self, before: str, at: At) -> tuple[s.Strengthen | None, str]:
        """The one that is named last, and the words after it. One with no sheet is known by the word before の."""
        if names := at.names.within(before, self.sheet.kind):
            name = max(names, key=lambda name: (before.rfind(fold(name)) + len(name), len(name)))
            own = at.names.called(name, self.sheet.kind, at.scope)[0].id
            return s.Strengthen(sheet=own), before.rpartition(fold(name))[2]
        if foes := _last(_FOES, before):
            return s.Strengthen(), before[foes.end() :]
        owner = re.search(rf"([^\s、,(:はがにとでば]{{1,20}})の(?:最大)?(?:{HP}|装甲|攻撃)", before, re.I)
        if not owner or _SOMEBODY.search(owner[1]) or re.search(r"全員|自分|ho\d", owner[1], re.I):
            return None, ""
        return s.Strengthen(name=owner[1].strip("「」『』")), before[owner.end(1) :]

    def _number(self, number: re.Match[str], at: At, modifiers: bool) -> Iterator[FoundEffect]:
        text, sign = number.string, (number["sign"] or number["close"] or "").strip()
        formula = (number["n"] or number["glued"]).replace(" ", "").replace("×", "*").upper()
        before, rest = text[: number.start()], text[number.end() :]
        if re.match(_COUNTS, rest, re.I):
            return
        lead, after = _CLAUSE_END.split(before)[-1], re.split(r"[、,;()]|[-+]?\d", rest)[0]
        falls = sign == "-" or (not sign and bool(_DOWNWARDS.search(after)))
        points = int(formula) * (-1 if falls else 1) if formula.isdecimal() else 0
        own = _WORDS.match(after.lstrip(" 点ポイントの").removeprefix("追加"))
        word = (
            own or _last(_WORDS, lead) or (None if points else _last(_WORDS, before) or _WORDS.search(rest))
        )
        gauge, named = (word.lastgroup if word else ""), self._named.search(before[-80:])
        whom, (monster, since) = self.whom(text, number.start(), at), self._monster(before, at)
        is_struck = (
            monster
            and re.fullmatch(r"(?:npc)?[」』]?(?:に|へ|に対して?) ?", since, re.I)
            and "受" not in after
        )
        if _NO_OWNER.match(since) or _SOMEBODY.search(since[-8:]) or "全員" in since[-8:]:
            monster = None
        is_change = bool(sign or falls or _UPWARDS.search(after))
        is_monsters = monster and re.search(r"の\W?\w{1,8}\W?[がをにはへ ]*$", lead)
        if _NO_EFFECT.search(lead + after) or (is_struck and gauge == "damage"):
            return
        effects: list[Any] = []
        if re.match(" ?[人体匹]", rest):
            is_more = monster and re.search("増|追加", after)
            effects = [replace(monster, more=points)] if monster and is_more else []
        elif number["failure"]:
            loss = f"{formula}/{number['failure'].replace(' ', '').upper()}"
            is_loss = gauge == "san" or (not gauge and "D" in loss)
            effects = [s.Shock(whom=whom, loss=loss)] if is_loss else []
            if gauge in ("damage", "hp"):
                effects = [s.Harm(whom=whom, formula=each) for each in loss.split("/") if each != "0"]
        elif monster and gauge in ("hp", "armour") and not named:
            if points and is_change and "回復" not in after:
                yield FoundEffect(
                    *number.span(),
                    replace(monster, hp=points) if gauge == "hp" else replace(monster, armour=points),
                )
            return
        elif is_monsters and (named or gauge == "mp"):  # No effect changes a monster's skill or MP.
            return
        elif monster and gauge == "damage" and sign == "+":
            effects = [replace(monster, damage=formula)]
        elif (
            monster
            and number["percent"]
            and not named
            and re.search("攻撃|命中", lead)
            and not re.search("[へに対]", lead[:-1])
        ):
            effects = [replace(monster, chance=points)]
        elif (
            named
            or number["percent"]
            or (sign and not gauge and (modifiers or re.search("判定|ロール", lead)))
        ):
            is_change = is_change or lead.endswith("に") or bool(re.search("補正|修正|成長|ボーナス", after))
            is_rolled = (
                modifiers
                or sign
                or (is_change and (named or re.search("判定|ロール|成功率|技能|調査", lead)))
            )
            effects = [*self._on_skills(number, named, formula, points, at)] if is_rolled and not own else []
        if not effects and not (number["failure"] or number["percent"] or re.match(" ?[人体匹]", rest)):
            rises = sign == "+" or (not falls and bool(_UPWARDS.search(after or lead) or "回復" in lead))
            if (gauge == "damage" and (own or not sign)) or (gauge == "hp" and not rises):
                effects = [
                    s.Harm(whom=whom, formula=formula, bare=gauge == "hp" or bool(_UNARMOURED.search(text)))
                ]
            elif gauge in ("san", "hp", "mp") and rises:
                effects = [s.Recover(whom=whom, gauge=phrasing.GAUGES.read(gauge, at), formula=formula)]
            elif gauge in ("san", "mp"):
                shock = s.Shock(whom=whom, loss=f"{formula}/{formula}")
                effects = [shock if gauge == "san" else s.Drain(whom=whom, formula=formula)]
        yield from (FoundEffect(*number.span(), each) for each in effects)

    def _on_skills(
        self, number: re.Match[str], named: re.Match[str] | None, formula: str, points: int, at: At
    ) -> Iterator[s.Boost | s.Learn]:
        """A switch that is not wanted costs nothing, so in doubt it is on every roll, for everybody, for good."""
        text, before = number.string, number.string[: number.start()]
        said = map(self.skills.canonical, re.findall(self.skill.one, named[1], re.I) if named else ())
        skills = [each if self.is_skill(each) else self.skills.stem_of(each) for each in said]
        rest = _CLAUSE_END.split(text[number.end() :])[0]
        is_lore = (
            skills
            and skills[-1] in self.skills.lore
            and not re.search("判定|ロール", named[0] if named else "")
        )
        if skills and points >= 0 and (is_lore or re.search("成長|永続|恒久", text) or "獲得" in rest):
            yield from (
                s.Learn(whom=self.whom(text, len(before), at), skill=each, formula=formula) for each in skills
            )
        elif points:
            boost = s.Boost(
                whom=self.whom(text, len(before), at, s.PARTY if _SOMEBODY.search(text) else s.OPENER),
                amount=points,
                lasts="next" if re.search("次の(?:調査|判定|ロール|[〈<《])", before) else "scenario",
                rolls="investigation"
                if re.search("調査(?:判定)?(?:すべて|全て|の成功率)?[にがをはへ ]*$", before)
                else "any",
            )
            each_alone = skills if re.search(EITHER, text, re.I) else []
            yield from (replace(boost, skill=each) for each in each_alone or ["、".join(skills)])
