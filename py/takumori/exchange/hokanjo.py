"""キャラクター保管所: its text export for Call of Cthulhu, and its JSON for that and 千幻抄."""

import re
import unicodedata
from itertools import zip_longest
from typing import Any

from takumori.base.errors import Error
from takumori.base.text import Text
from takumori.dice.palette import key_of
from takumori.exchange.loose import list_of, text_of
from takumori.exchange.piece import HOKANJO, Ability, Piece, Value
from takumori.games.coc6.skills import BASE_SKILLS, CHARACTERISTICS, OTHER_LANGUAGE

_SECTION = re.compile(r"^[^\S\n]*■[^\S\n]*([^■\n]{1,20}?)[^\S\n]*■[^\S\n]*$", re.MULTILINE)
_SKILL = re.compile(r"《([^《》]*)》([^《%\n]*)")
_PAIR = re.compile(r"([^:：]+)[:：](.*)")
_TRAITS = ("身体", "耐久", "知性", "感覚", "意志")
_SKILL_ARRAYS = {"tba": "combat", "tfa": "search", "taa": "action", "tca": "talk", "tka": "lore"}

_CUT_OFF = Text(
    "キャラクター保管所のテキストが途中で切れています（{part}が見つかりません）。最後までコピーしてください。",
    "This Character Hokanjo text is cut off: it has no {part}. Copy it to the end.",
)
_NOT_COC = Text(
    "キャラクター保管所のテキストは、クトゥルフ神話TRPGのものだけ読めます。このシートにはSTRなどの能力値がありません。",
    "Character Hokanjo text is read for Call of Cthulhu only, and this sheet has no STR or the like.",
)
_BLANKS = Text(
    "「=合計=」の行の数値が、能力値の数と合いません。",
    "The =合計= row does not have one number for each characteristic.",
)
_OTHER_GAME = Text(
    "別のゲーム（{game}）のキャラクター保管所のシートです。読めるのは、クトゥルフ神話TRPG（6版）と千幻抄です。",
    "This Character Hokanjo sheet is for another game ({game}). Call of Cthulhu 6th and Sengensho are read.",
)


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text)


def is_hokanjo_text(text: str) -> bool:
    return bool(re.search(r"■\s*能力値\s*■|^\s*キャラクター名\s*:", _plain(text[:5000]), re.MULTILINE))


def read_hokanjo_text(text: str) -> Piece:
    top, *rest = _SECTION.split("\n".join(text.splitlines()))
    sections: dict[str, str] = {}
    for title, body in zip(rest[::2], rest[1::2], strict=True):
        sections[title] = sections.get(title, "") + body
    about = _pairs(top)
    if "能力値" not in sections:
        raise Error(_CUT_OFF(part="■能力値■") if len(sections) < 2 else _NOT_COC)
    abilities = _plain(sections.pop("能力値")).upper()
    if "STR" not in abilities and sections:
        raise Error(_NOT_COC)
    if "技能" not in sections or list(sections)[-1] == "技能":
        raise Error(_CUT_OFF(part="■戦闘■" if "技能" in sections else "■技能■"))
    totals, now = _totals(abilities), _pairs(abilities)
    sanity, _, most = now.get("SAN", "").partition("/")
    resources = [Value(label, now.get(label, ""), totals.pop(label, "")) for label in ("HP", "MP")]
    skills = (
        Value(name.strip(), value.strip())
        for name, value in _SKILL.findall(sections.pop("技能").replace("％", "%"))
    )
    # The summary repeats the sheet, except for the player. Its SAN is the maximum.
    player = re.search(r"PL:(.*)", _plain(sections.pop("簡易用", "")), re.IGNORECASE)
    notes = (f"■{title}■\n{_squeezed(body)}" for title, body in sections.items() if body.strip())
    return Piece(
        HOKANJO,
        about.pop("キャラクター名", ""),
        player=player[1].strip() if player else "",
        notes="\n\n".join(notes),
        resources=(*resources, Value("SAN", sanity.strip(), most.strip())),
        params=tuple(Value(label, text) for label, text in (*totals.items(), *about.items())),
        skills=tuple(skill for skill in skills if skill.label),
        system="Cthulhu",
    )


def _squeezed(text: str) -> str:
    return "\n".join(line.rstrip() for line in text.splitlines() if line.strip())


def _pairs(text: str) -> dict[str, str]:
    """`年齢：31 / 性別：女`."""
    parts = (
        part for line in text.splitlines() for part in re.split(r"\s[/／]\s(?=[^:：/／]{1,12}[:：])", line)
    )
    found = (_PAIR.match(part) for part in parts)
    return {_plain(pair[1]).strip(): pair[2].strip() for pair in found if pair}


def _totals(section: str) -> dict[str, str]:
    rows = [line.split() for line in section.splitlines()]
    labels = next((row for row in rows if "STR" in row), None)
    totals = re.search(r"=\s*合計\s*=(.*)", section)
    if not labels or not totals:
        raise Error(_CUT_OFF(part="=合計="))
    if len(totals[1].split()) != len(labels):
        raise Error(_BLANKS)
    return dict(zip(labels, totals[1].split(), strict=True))


def read_hokanjo_json(sheet: dict[str, Any]) -> Piece:
    """`sheet` has its keys in lower case."""
    left = dict(sheet)

    def take(key: str) -> str:
        return text_of(left.pop(key, None))

    def take_list(key: str) -> list[str]:
        return [text_of(item) for item in list_of(left.pop(key, None), key)]

    game = key_of(take("game"))
    if game not in ("coc", "coc7", "sengen"):
        raise Error(_OTHER_GAME(game=game[:40]))
    labels = _TRAITS if game == "sengen" else tuple(CHARACTERISTICS)
    params = [Value(label, take(f"np{number}")) for number, label in enumerate(labels, 1)]
    about = {"種族" if game == "sengen" else "職業": "shuzoku", "年齢": "age", "性別": "sex"}
    params += [Value(label, take(key)) for label, key in about.items()]
    resources, skills, abilities = [], [], []
    if game == "sengen":
        rows = zip_longest(*(take_list(f"effect_{part}") for part in ("name", "lv", "memo")), fillvalue="")
        abilities = [Ability(*row) for row in rows if row[0] or row[2]]
    else:
        starting = take("np11")
        resources = [Value("HP", "", take("np9")), Value("MP", "", take("np10"))]
        resources.append(Value("SAN", take("san_left") or starting, take("san_max")))
        params += [
            Value(label, take(f"np{number}")) for number, label in enumerate(("アイデア", "幸運", "知識"), 12)
        ]
        for key, group in _SKILL_ARRAYS.items():
            names = [n for n, skill in BASE_SKILLS.items() if skill.group == group and n != OTHER_LANGUAGE]
            pairs = zip_longest([*names, *take_list(f"{key}name")], take_list(f"{key}p"), fillvalue="")
            skills += [
                Value(name or key.upper(), total)
                for name, total in pairs
                if total.strip("0") or (name and total)
            ]
    name, notes = take("pc_name"), take("pc_making_memo")
    # The rest is mostly the site's working: words are kept, and bare numbers are named as skipped.
    rest = {
        key: " / ".join(filter(None, map(text_of, value if isinstance(value, list) else [value])))
        for key, value in left.items()
    }
    worded = {key: text for key, text in rest.items() if text.strip("0123456789 /-.")}
    return Piece(
        HOKANJO,
        name,
        notes=notes,
        resources=tuple(resources),
        params=(*params, *(Value(key, text) for key, text in worded.items())),
        skills=tuple(skills),
        abilities=tuple(abilities),
        system={"coc": "Cthulhu", "coc7": "Cthulhu7th", "sengen": "Sengensyou"}[game],
        skipped=tuple(key for key, text in rest.items() if text and key not in worded),
    )
