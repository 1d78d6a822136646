"""A clause in a few words, and what the log and a forecast say of effects."""

from collections.abc import Iterable, Iterator, Mapping

from takumori.base.text import Catalog, Param, Text
from takumori.effects.clauses import AT_ONCE, LASTS, OF_HITS, ROLLS, STATS, WHOSE, Clause
from takumori.effects.conditions import COMPARES, GAUGES, KINDS, OUTCOMES, Condition
from takumori.effects.formulas import EVERYTHING, at_level
from takumori.effects.terms import Term, offers
from takumori.engine.character import Character
from takumori.engine.commands import Step

_CHANGE = Text("{stat}{amount}", "{stat} {amount}")
_ALL = Text("{stat}：すべて", "{stat}: all")
_NONE = Text("{stat}を無視", "{stat} ignored")
_ZERO = Text("{stat}を0にする", "{stat} becomes 0")
_FLOOR = Text("下限値{n}", "floor {n}")
_STATUS = Text("「{name}」", "“{name}”")
_BUT = Text("{skills}以外", "all but {skills}")
_QUALIFIED = Text("{change}（{how}）", "{change} ({how})")
_GAUGE = Text("{what}{value}{compare}", "{what} {value} {compare}")
_NAMED = Text("{what}：{name}", "{what}: {name}")
_UPON = Text("{what}とき", "{what}")
_HP_SHARE = Text("HPが最大値の", "HP at")
_OFFER = Text("{who}の「{name}」の{change}", "{who}’s “{name}”, {change}")
_ASSUMED = {
    "on": Text("オンのままのスイッチは数えます：{offers}。", "These switches are on, and count: {offers}."),
    "once": Text("今回だけのスイッチは、最初の1回だけ数えます：{offers}。", "These count once: {offers}."),
    "off": Text(
        "オフのスイッチは数えません：{offers}。", "These switches are off, and do not count: {offers}."
    ),
}


class T(Catalog, prefix="unapplied"):
    told = Text(
        "{who}の「{name}」について、卓で確認すること：{text}",
        "For the table to check, of {who}’s “{name}”: {text}",
    )


def condition_text(when: Condition) -> Text:
    if when.kind in GAUGES:
        value = f"{when.value}%" if when.kind in ("collapse", "hp_share") else when.value
        what = (
            _HP_SHARE
            if when.kind == "hp_share"
            else when.name
            if when.kind == "resource"
            else KINDS[when.kind]
        )
        return _GAUGE(what=what, value=value, compare=COMPARES[when.compare])
    return _NAMED(what=KINDS[when.kind], name=when.name) if when.name else KINDS[when.kind]


def change_text(clause: Clause, level: int, names: Mapping[str, Param] = {}) -> Text:
    """`ダイス+3`, with no word of whose it is or when. `names` are the game's own, for numbers and kinds of roll."""
    stat = names.get(clause.stat, STATS[clause.stat])
    amount = at_level(clause.formula, level) or "?"
    if clause.stat in OF_HITS and amount.lstrip("-") == EVERYTHING:
        return (_NONE if amount[0] == "-" else _ALL)(stat=stat)
    if (clause.stat, amount) == ("initiative", f"-{EVERYTHING}"):
        return _ZERO(stat=stat)
    is_size = clause.stat in (*AT_ONCE, "reduction") and clause.stat not in ("collapse", "status")
    signed = amount if is_size or amount[0] == "-" else f"+{amount}"
    if clause.stat != "status":
        return _CHANGE(stat=stat, amount=signed if clause.amount or not clause.floor else "")
    name, dice = _STATUS(name=clause.name), _CHANGE(stat=STATS["dice"], amount=signed)
    return _CHANGE(stat=name, amount=dice) if clause.amount else name


def clause_text(
    clause: Clause, level: int, skills: Mapping[str, Param], names: Mapping[str, Param] = {}
) -> Text:
    """`ダイス-3（対象、ドッジ、シーン中）`. `skills` are the game's names for them."""
    named = tuple(skills.get(skill, skill) for skill in clause.skills)
    when = condition_text(clause.when)
    how: tuple[Param | None, ...] = (
        _FLOOR(n=clause.floor) if clause.floor else None,
        None if clause.is_for_bearer else WHOSE[clause.whose],
        names.get(clause.rolls, ROLLS[clause.rolls])
        if clause.rolls != "any" and (clause.stat, clause.rolls) != ("damage", "attack")
        else None,
        _BUT(skills=named) if clause.excepting and named else named,
        None if clause.when.kind == "none" else _UPON(what=when) if clause.when.kind in OUTCOMES else when,
        LASTS[clause.lasts] if clause.lasts != "use" else None,
    )
    change, said = change_text(clause, level, names), tuple(each for each in how if each)
    return _QUALIFIED(change=change, how=said) if said else change


def tell_the_rest(step: Step, user: Character, name: Param, text: str) -> None:
    """`text` is what no clause stands for."""
    if text:
        step.log(T.told, who=user, name=name, text=text, sheet_of=user)


def assumed_offers(
    sheets: Iterable[tuple[Character, Iterable[Term]]], names: Mapping[str, Param] = {}
) -> Iterator[Text]:
    """For a forecast's assumptions: every switch on these sheets, by how it stands."""
    found = [(who, term) for who, terms in sheets for term in offers(terms)]
    for switch, words in _ASSUMED.items():
        if named := tuple(
            _OFFER(who=who.title, name=term.title, change=change_text(term.clause, term.level, names))
            for who, term in found
            if term.clause.switch == switch
        ):
            yield words(offers=named)
