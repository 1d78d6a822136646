"""The conditions that a sheet can answer, as they are worded. The patterns are for `plain` text."""

import re

from takumori.effects.conditions import Compare, Condition, ConditionKind

_KNOWN_STATUSES = "邪毒|猛毒|毒|暴走|重圧|硬直|放心|憎悪|恐怖|出血|麻痺|転倒|気絶|盲目|炎上|束縛|眩惑"
STATUS = (
    rf"(?:(?:バッドステータス|BS|状態異常)[の: ]?[「【\[]?[^\W\dぁ-ゖ]{{1,10}}[」】\]]?"
    rf"|[「【\[][^\W\d]{{1,10}}[」】\]]|{_KNOWN_STATUSES})(?:状態)?"
)
"""A word is a status if it is called one, is quoted, or is one in many games. 「日光を受けている間」 names none."""
_IF = r"(?:の|である|でいる)?(?:場合|とき|時|ならば?|であれば|と|(?P<during>間|あいだ|限り))(?:には?|は)?(?:のみ|だけ|に限り)?"
_GAUGES: dict[ConditionKind, str] = {"collapse": "崩壊率|侵蝕率", "hp": "HP|耐久力"}
_COMPARES: dict[Compare, str] = {
    "at_least": "以上",
    "at_most": "以下",
    "under": "未満|を下回[るっ](?:ている|た)?",
    "over": "を超え(?:る|ている|た)|を上回[るっ](?:ている|た)?|より(?:高い|多い|大きい)",
}
_SHARES = {"半分": 50, "1/2": 50, "1/4": 25, "4分の1": 25, "2分の1": 50}
_OF_MAXIMUM = r"(?:最大(?:値|HP)の)?"


def condition_pattern(*resources: str) -> str:
    """`resources` are the game's further gauges. The group `during` is set where the words say "while", and not "if"."""
    gauges = "|".join((*_GAUGES.values(), *resources))
    return (
        rf"(?P<own>(?:あなた|自[身分])[がの])?(?:(?:現在|残り)?の?【?(?P<gauge>{gauges})】?が? ?"
        rf"(?:{_OF_MAXIMUM}(?P<share>{'|'.join(_SHARES)}|\d{{1,3}} ?%)|(?P<value>\d{{1,4}})点?)"
        rf"(?P<compare>{'|'.join(_COMPARES.values())})"
        rf"|(?P<status>{STATUS})(?:を受けて(?:いる|(?P<lacks>いない))|(?<=状態))){_IF}"
    )


def status_name(words: str) -> str:
    return re.sub(r"^(?:バッドステータス|BS|状態異常)[の: ]?|[「【\[」】\]]|(?<=.)状態$", "", words)


def condition_of(found: re.Match[str]) -> Condition | None:
    """From a match of that pattern. None for a share of anything but HP."""
    if found["status"]:
        return Condition("no_status" if found["lacks"] else "status", name=status_name(found["status"]))
    kinds = (kind for kind, words in _GAUGES.items() if re.fullmatch(words, found["gauge"], re.I))
    kind: ConditionKind = next(kinds, "resource")
    compare = next(name for name, words in _COMPARES.items() if re.fullmatch(words, found["compare"]))
    if not (share := found["share"]):
        return Condition(kind, int(found["value"]), compare, found["gauge"] if kind == "resource" else "")
    value = _SHARES.get(share) or int(share.strip(" %"))
    if kind == "hp":
        return Condition("hp_share", value, compare)
    return Condition(kind, value, compare) if kind == "collapse" and "%" in share else None
