"""An investigator from Charaeno's JSON."""

from collections.abc import Iterator
from typing import Any

from takumori.base.text import Text
from takumori.exchange.loose_json import list_of, object_of, text_of
from takumori.exchange.piece import PICTURE, Piece, PieceItem, PieceValue, PieceWeapon
from takumori.systems.percentile.io.hokanjo import MAX_SAN

_SITE = Text("CharaenoのJSON", "Charaeno’s JSON")
_PROFILE = {"occupation": "職業", "age": "年齢", "sex": "性別"}
_DERIVED = {"luck": "幸運", "build": "ビルド"}
_ARM_DETAILS = {
    "range": "射程",
    "attacks": "攻撃回数",
    "ammo": "装弾数",
    "malfunction": "故障",
    "hp": "耐久力",
}
_STORY = dict(
    pair.split(":")
    for pair in """
    residence:住所 birthplace:出身 degree:学校・学位 mentaldisorder:精神的な障害 address:住所 description:描写
    family:家族と友人 insanity:狂気の症状 injuries:負傷 scar:傷跡 spendinglevel:支出レベル cash:現金 assetsdetails:資産
    income:収入 deposit:預金 personalproperty:個人資産 realestate:不動産 mythostomes:魔導書
    artifactsandspells:アーティファクトと呪文 encounters:遭遇した超自然の存在
    """.split()  # noqa: SIM905
)


def read_charaeno(document: dict[str, Any]) -> Piece | None:
    """None for any other JSON."""
    if not (isinstance(document.get("characteristics"), dict) and document.keys() & {"attribute", "skills"}):
        return None
    left = dict(document)

    def part(key: str) -> dict[str, Any]:
        return object_of(left.pop(key, None) or {}, key)

    def rows(key: str, *columns: str) -> list[list[str]]:
        found = ([text_of(row.get(each)) for each in columns] for row in _objects(left.pop(key, None), key))
        return [row for row in found if any(row)]

    numbers = part("characteristics") | part("attribute")
    system = "7版" if numbers.keys() & {"build", "mov", "luck"} else "6版" if "personaldata" in left else ""
    san = numbers.pop("san", None)
    san = object_of(san, "attribute.san") if isinstance(san, dict) else {"value": san}
    resources = [PieceValue(key.upper(), text_of(numbers.pop(key, None))) for key in ("hp", "mp")]
    params = [PieceValue(_DERIVED.get(key, key.upper()), text_of(value)) for key, value in numbers.items()]
    params += [PieceValue(label, text_of(left.pop(key, None))) for key, label in _PROFILE.items()]
    left |= part("personaldata") | part("credit")
    story = [(label, text_of(left.pop(key, None))) for key, label in _STORY.items()]
    for topic in _objects(left.pop("backstory", None), "backstory"):
        story.append((text_of(topic.get("name")), "\n".join(_entries(topic))))
    story.append(("仲間の探索者", "\n".join(" ".join(row).strip() for row in rows("fellows", "name", "url"))))
    name, note, palette = (text_of(left.pop(key, None)) for key in ("name", "note", "chatpalette"))
    arms = rows("weapons", "name", "value", "damage", *_ARM_DETAILS)
    return Piece(
        _SITE,
        name,
        notes="\n\n".join([note, *(f"【{title}】\n{text}" for title, text in story if text)]).strip(),
        palette=palette,
        resources=(*resources, PieceValue("SAN", text_of(san.get("value")))),
        params=(*params, PieceValue(MAX_SAN, text_of(san.get("max")))),
        skills=tuple(PieceValue(*row) for row in rows("skills", "name", "value")),
        arms=tuple(
            PieceWeapon(title, chance, damage, tuple(map(PieceValue, _ARM_DETAILS.values(), rest)))
            for title, chance, damage, *rest in arms
        ),
        belongings=tuple(PieceItem(*row) for row in rows("possessions", "name", "count", "detail")),
        system=system,
        skipped=tuple(PICTURE if key == "portraiturl" else key[:40] for key, value in left.items() if value),
    )


def _objects(value: object, place: str) -> list[dict[str, Any]]:
    return [object_of(row, f"{place}[{at}]") for at, row in enumerate(list_of(value, place)) if row]


def _entries(topic: dict[str, Any]) -> Iterator[str]:
    for entry in _objects(topic.get("entries"), "backstory.entries"):
        if text := text_of(entry.get("text")):
            yield text + "（キーコネクション）" * (text_of(entry.get("keyconnection")) == "true")
