"""An investigator from キャラクター保管所: its text export, and what the editions' JSON has in common."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import zip_longest

from takumori.base.errors import Error
from takumori.base.records import replace
from takumori.base.text import Text
from takumori.exchange.hokanjo import HokanjoSheet
from takumori.exchange.piece import HOKANJO, Piece, PieceItem, PiecePoints, PieceValue, PieceWeapon
from takumori.systems.percentile.io.gear_tables import arms_in, belongings_in

_SECTION = re.compile(r"^[^\S\n]*■[^\S\n]*([^■\n]{1,20}?)[^\S\n]*■[^\S\n]*$", re.MULTILINE)
_SKILL = re.compile(r"《([^《》]*)》([^《%\n]*)")
_PAIR = re.compile(r"([^:：]+)[:：](.*)")
_ARM_DETAILS = {
    "arms_range": "射程",
    "arms_attack_count": "攻撃回数",
    "arms_last_shot": "装弾数",
    "arms_vitality": "耐久力",
    "arms_sonota": "",
}
STARTING_SAN, MAX_SAN = "初期SAN", "最大SAN"

_CUT_OFF = Text(
    "キャラクター保管所のテキストが途中で切れています（{part}が見つかりません）。最後までコピーしてください。",
    "This Character Hokanjo text is cut off: it has no {part}. Copy it to the end.",
)
_NO_INVESTIGATOR = Text(
    "キャラクター保管所のテキストは、探索者のものだけ読めます。このシートにはSTRなどの能力値がありません。",
    "Character Hokanjo text is read for investigators only, and this sheet has no STR or the like.",
)
_BLANKS = Text(
    "「=合計=」の行の数値が、能力値の数と合いません。",
    "The =合計= row does not have one number for each characteristic.",
)


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text)


def sanity_of(current: str, starting: str) -> PieceValue:
    """The starting value is only a guess at a blank current one, and so goes under its own label."""
    return PieceValue("SAN", current) if current else PieceValue(STARTING_SAN, starting)


def read_hokanjo_text(text: str) -> Piece:
    top, *rest = _SECTION.split(text)
    sections: dict[str, str] = {}
    for title, body in zip(rest[::2], rest[1::2], strict=True):
        if title in sections:  # An older copy, pasted into the memo.
            title, body = "その他", f"\n■{title}■{body}"
        sections[title] = sections.get(title, "") + body
    about = pairs_in(top)
    if "能力値" not in sections:
        raise Error(_CUT_OFF(part="■能力値■") if len(sections) < 2 else _NO_INVESTIGATOR)
    abilities = _plain(sections.pop("能力値")).upper()
    if "STR" not in abilities and sections:
        raise Error(_NO_INVESTIGATOR)
    if "技能" not in sections or list(sections)[-1] == "技能":
        raise Error(_CUT_OFF(part="■戦闘■" if "技能" in sections else "■技能■"))
    totals, now = _totals(abilities), pairs_in(abilities)
    sanity, _, most = now.get("SAN", "").partition("/")
    resources = [PieceValue(label, now.get(label, ""), totals.pop(label, "")) for label in ("HP", "MP")]
    skills = (
        PieceValue(name.strip(), value.strip())
        for name, value in _SKILL.findall(sections.pop("技能").replace("％", "%"))
    )
    # The summary repeats the sheet, except for the player and adjusted rolls. Its SAN is the maximum.
    summary = _plain(sections.pop("簡易用", ""))
    player = re.search(r"PL:(.*)", summary, re.IGNORECASE)
    totals |= dict(
        re.findall(
            r"(アイデア|幸運|知識) *: *(\d+)", re.sub("幸 +運", "幸運", re.sub("知 +識", "知識", summary))
        )
    )
    stated = pairs_in(sections.get("戦闘", "")) | now
    totals |= {label: stated[label] for label in ("ダメージボーナス", "ビルド", "幸運") if stated.get(label)}
    notes = (f"■{title}■\n{_squeezed(body)}" for title, body in sections.items() if body.strip())
    return Piece(
        HOKANJO,
        about.pop("キャラクター名", ""),
        player=player[1].strip() if player else "",
        notes="\n\n".join(notes),
        resources=(*resources, PieceValue("SAN", sanity.strip(), most.strip())),
        params=tuple(PieceValue(label, text) for label, text in (*totals.items(), *about.items())),
        skills=tuple(skill for skill in skills if skill.label),
        arms=tuple(arms_in(sections.get("戦闘", ""))),
        belongings=tuple(belongings_in(sections.get("所持品", ""), always_priced=True)),
    )


def _squeezed(text: str) -> str:
    return "\n".join(line.rstrip() for line in text.splitlines() if line.strip())


def pairs_in(text: str) -> dict[str, str]:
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


def with_skills(piece: Piece, sheet: HokanjoSheet, key: str, names: Sequence[str]) -> Piece:
    """One group of the JSON's parallel arrays. Its points are believed only where they add up to the total."""
    skills, points = [], []
    columns = (sheet.take_list(key + column) for column in "pdskao")
    for name, total, *parts in zip_longest(names, *columns, fillvalue=""):
        if total.strip("0") or (name and total):
            skills.append(PieceValue(name or key.upper(), total))
        if str(sum(int(part) for part in parts if re.fullmatch(r"-?\d{1,4}", part))) == total:
            points.append(PiecePoints(name, *parts[:4]))
    return replace(piece, skills=(*piece.skills, *skills), points=(*piece.points, *points))


def with_gear(piece: Piece, sheet: HokanjoSheet) -> Piece:
    columns = map(sheet.take_list, ("arms_name", "arms_hit", "arms_damage", *_ARM_DETAILS))
    items = zip_longest(sheet.take_list("item_name"), sheet.take_list("item_num"), fillvalue="")
    return replace(
        piece,
        params=(*piece.params, PieceValue("DB", sheet.take("dmg_bonus"))),
        arms=tuple(
            PieceWeapon(name, chance, damage, tuple(map(PieceValue, _ARM_DETAILS.values(), rest)))
            for name, chance, damage, *rest in zip_longest(*columns, fillvalue="")
            if name or damage or chance.strip("0")
        ),
        belongings=tuple(PieceItem(*row) for row in items if row[0]),
    )
