"""An investigator from いあきゃら's text export."""

import re
import unicodedata

from takumori.base.errors import Error
from takumori.base.text import Text
from takumori.exchange.piece import Piece, PiecePoints, PieceValue
from takumori.systems.percentile.io.gear_tables import arms_in, belongings_in
from takumori.systems.percentile.io.hokanjo import pairs_in, sanity_of

_SITE = Text("いあきゃらのテキスト", "Iachara text")
_SECTION = re.compile(r"^[^\S\n]*【([^【】\n]{1,30})】[^\S\n]*$", re.MULTILINE)
_MEMO = re.compile(r"^[^\S\n]*【メモ】[^\S\n]*$", re.MULTILINE)
_NUMBER = re.compile(r"-?\d+")
_GAUGE = re.compile(r"^ *(?:現在)?([^\d\s/]+?)値? *(-?\d+) */", re.MULTILINE)
_CUT_OFF = Text(
    "いあきゃらのテキストが途中で切れています。【メモ】まで、すべてコピーしてください。",
    "This Iachara text is cut off. Copy all of it, down to 【メモ】.",
)


def read_iachara(text: str) -> Piece | None:
    """None for any other text."""
    sheet, *memo = _MEMO.split(text, maxsplit=1)
    top, *rest = _SECTION.split(sheet)
    sections = dict(zip(rest[::2], rest[1::2], strict=True))
    if "いあきゃらテキスト" not in top and not sections.keys() >= {"基本情報", "能力値", "技能値"}:
        return None
    if not sections.keys() >= {"能力値", "技能値"} or (not memo and list(sections)[-1] == "技能値"):
        raise Error(_CUT_OFF)
    about = pairs_in(sections.pop("基本情報", ""))
    abilities = unicodedata.normalize("NFKC", sections.pop("能力値")).upper().replace(":", " ")
    abilities = re.sub(r" / (?= *[^\d\s])", "\n", abilities).replace("正気度", "SAN")
    rows = [line.split() for line in abilities.splitlines() if "/" not in line]
    totals = {row[0]: row[1] for row in rows if len(row) > 1 and re.match(r"[-+]?\d", row[1])}
    now = dict(_GAUGE.findall(abilities))
    resources = [PieceValue(label, now.pop(label, ""), totals.pop(label, "")) for label in ("HP", "MP")]
    resources.append(sanity_of(now.pop("SAN", ""), totals.pop("SAN", "")))
    # Names hold spaces and digits, so a row is read from its right.
    rows = [line.strip().rsplit(maxsplit=6) for line in sections.pop("技能値").splitlines()]
    skills = [row for row in rows if len(row) == 7 and all(map(_NUMBER.fullmatch, row[1:]))]
    edition = re.search("[67]版", unicodedata.normalize("NFKC", top))
    sections.pop("アイコン", None)
    arms = "\n".join(body for title, body in sections.items() if "武器" in title)
    items = "\n".join(body for title, body in sections.items() if "所持品" in title)
    notes = [*memo, *(f"【{title}】\n{body.strip()}" for title, body in sections.items() if body.strip())]
    return Piece(
        _SITE,
        about.pop("名前", ""),
        notes="\n\n".join(note.strip() for note in notes).strip(),
        resources=tuple(resources),
        params=tuple(
            PieceValue("アイデア" if label == "IDE" else label, value)
            for label, value in (totals | now | about).items()
            if value
        ),
        skills=tuple(PieceValue(*row[:2]) for row in skills),
        points=tuple(PiecePoints(row[0], *row[2:6]) for row in skills),
        arms=tuple(arms_in(arms)),
        belongings=tuple(belongings_in(items, always_priced=False)),
        system=edition[0] if edition else "",
    )
