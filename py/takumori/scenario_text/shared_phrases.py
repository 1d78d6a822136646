"""Ways of writing that several games share: skills, and the marks that hide a thing."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from takumori.base.text import Text
from takumori.scenario_text.context import At
from takumori.scenario_text.values import APART, Value, is_none
from takumori.scenario_text.vocabulary import Phrase
from takumori.scenario_text.words import PHRASE_LIMIT, exact, fold, is_usual, literal, mask, split

_BOXED = r'〈_*〉|<_*>|《_*》|【_*】|\[_*\]|「_*」|"_*"'
_CHANGE = (
    r"(?: ?\(?(?:(?P<amount>[+-] ?\d{1,3}) ?%?|[/÷] ?(?P<divisor>[1-9]\d?)|(?P<half>の半分|[×*]1/2))\)?)"
)
_SKILL = re.compile(rf"{_BOXED}|[^\s〈<《【\[「\"]+(?: +[a-z(][^\s〈<《【\[「\"]*)*", re.I)
_CHANGED = re.compile(rf"{_CHANGE}$")
_CHANGE_AFTER = re.compile(_CHANGE)
_JOINING = re.compile(r"[・とかや&+]|のいずれか|のどちらか|いずれか|で判定|判定|ロール|。|\.")


class SkillMention(NamedTuple):
    name: str
    amount: int = 0
    """The -20 of `目星-20`."""
    divisor: int = 1
    """The 2 of `目星/2`."""


def skills_in(text: str, at: At) -> Iterator[SkillMention]:
    """Skills in any brackets or none, apart by anything or nothing. Other words beside bracketed ones are kept."""
    is_boxed, stray = bool(re.search(_BOXED, mask(text))), False
    for piece in split(text, APART):
        masked, position = mask(piece), 0
        while found := _SKILL.search(masked, position):
            word, position = piece[found.start() : found.end()], found.end()
            if (inner := literal(word)) is not None:
                yield SkillMention(inner)
                continue
            after = _CHANGE_AFTER.match(fold(piece[position : position + 20]))
            position += after.end() if after else 0
            if re.fullmatch(_BOXED, found[0]):
                yield _mention(word[1:-1].strip(), after)
            elif is_boxed and _JOINING.fullmatch(found[0]):
                continue
            elif (is_boxed and (found[0] != masked or len(word) > 12)) or "。" in word.rstrip("。"):
                stray = True
            else:
                yield _mention(word.rstrip("。"), after)
    if stray:
        at.keep(text)


def _mention(word: str, change: re.Match[str] | None) -> SkillMention:
    if not change and (change := _CHANGED.search(fold(word[:PHRASE_LIMIT]))):
        word = word[: change.start()].strip()
    if not change:
        return SkillMention(word)
    amount = int((change["amount"] or "0").replace(" ", ""))
    return SkillMention(word, amount, 2 if change["half"] else int(change["divisor"] or 1))


class Skills(Value):
    """A list of skills' names. A game that has modifiers reads them with `skills_in`; here they go to the notes."""

    extent = "list"

    def read(self, text: str, at: At) -> Any:
        found = [] if is_none(text) else [*skills_in(text, at)]
        if any(each != SkillMention(each.name) for each in found):
            at.keep(text)
        return tuple(each.name for each in found)

    def write(self, value: Any, at: At) -> str:
        return "".join(self._written(name, at) for name in value)

    def _written(self, name: str, at: At) -> str:
        boxed = at.pick("〈{}〉", "<{}>").format(name)
        is_plain = (
            is_usual(name)
            and not re.search(r'["〈〉<>]', fold(name))
            and mask(boxed)[1:-1] == "_" * len(name)
        )
        return boxed if is_plain and [*skills_in(boxed, at.trial())] == [SkillMention(name)] else exact(name)

    def knows(self, text: str, at: At) -> bool:
        trial = at.trial()
        return bool(re.match(_BOXED, mask(text)) and self.read(text, trial)) and trial.quiet


HIDDEN = Phrase(
    Text("非公開", "hidden"),
    (
        "(?:最初は|初期)?(?:非公開|未公開|非表示|(?:秘匿|隠し|非公開)(?:項目|情報|クエスト)?)|🔒|secret|hidden at first|not shown",
    ),
    {"hidden": True},
)
SHOWN = Phrase(hear=("(?:最初から|初期)?公開(?:済み?)?|open|public|shown",))
CONDITION = "公開|開示|解放|出現|reveal|hidden|unlock|(?:クリア|調査|成功|発見|入手|終了|経過)(?:後|時|で|したら|すると)"
"""Words that make brackets after a name a condition."""
OPENED = re.compile(r"[「『]([^「」『』]{1,80})[」』](?=[^。\n]{0,24}(?:開示|公開|解放)(?:され|する))")
"""A name that prose says is revealed."""
HIDDEN_SOMEHOW = Phrase(hear=(f".*(?:{CONDITION}).*",), sets={"hidden": True}, keep=True)
"""A condition that nothing else reads still hides the thing. It goes last."""


def after_round(field: str, **sets: Any) -> Phrase:
    """`2ラウンド経過で公開`."""
    count = f"{{{field}}}"
    shown = "(?:公開|開示|解放|出現|発生)(?:する|される)?"
    return Phrase(
        Text(f"{count}ラウンド経過で公開", f"revealed after round {count}"),
        (
            rf"(?:第 ?{count}|{count}) ?(?:ラウンド|r)目?[がのを]?(?:経過|終了|後)(?:した|する)?(?:時|後|ら|とき|場合|と)?(?:に|で)?(?:{shown})?",
            rf"(?:(?:revealed|shown|appears?|unlocked) )?(?:after|at the end of) (?:round {count}|{count} rounds?)",
        ),
        sets,
    )
