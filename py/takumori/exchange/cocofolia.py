"""Cocofolia's clipboard JSON, which most sheet sites write."""

import json
from typing import Any

from takumori.base.text import Text
from takumori.exchange.loose_json import list_of, object_of, text_of
from takumori.exchange.piece import COCOFOLIA, LOOK, PICTURE, Piece, PieceValue

_FOR_THE_SCREEN = {
    **dict.fromkeys(("iconurl", "faces"), PICTURE),
    "color": Text("チャットの色", "chat colour"),
    **dict.fromkeys(("x", "y", "z", "angle", "width", "height", "active", "owner"), LOOK),
    **dict.fromkeys(("hidestatus", "invisible"), LOOK),
}


def read_cocofolia(document: dict[str, Any]) -> Piece:
    """An icon's address is never fetched. A field that is not known to be the character's is only named."""
    data = object_of(document.get("data", {}), "data")

    def values(key: str) -> tuple[PieceValue, ...]:
        rows = [
            object_of(row, f"data.{key}[{at}]")
            for at, row in enumerate(list_of(data.pop(key, None), f"data.{key}"))
            if row
        ]
        return tuple(
            PieceValue(*(text_of(row.get(part)) for part in ("label", "value", "max"))) for row in rows
        )

    name, notes, palette, initiative = (
        text_of(data.pop(key, None)) for key in ("name", "memo", "commands", "initiative")
    )
    hidden = text_of(data.pop("secret", None)).lower() == "true"
    resources, params = values("status"), values("params")
    address = PieceValue("URL", text_of(data.pop("externalurl", None)))
    return Piece(
        COCOFOLIA,
        name,
        notes=notes,
        palette=palette,
        initiative=initiative,
        resources=resources,
        params=(*params, address) if address.text else params,
        hidden=hidden,
        skipped=tuple(_FOR_THE_SCREEN.get(key, key[:40]) for key, value in data.items() if value),
    )


def write_cocofolia(piece: Piece) -> str:
    """One line. Cocofolia shows a resource whose maximum is 0 as a bare number."""
    data: dict[str, object] = {
        "name": piece.name,
        "memo": piece.notes,
        "initiative": int(piece.initiative or 0),
        "status": [
            {"label": label, "value": int(text), "max": int(most or 0)}
            for label, text, most in piece.resources
        ],
        "params": [{"label": label, "value": text} for label, text, _ in piece.params],
        "commands": piece.palette,
    }
    if piece.hidden:
        data["secret"] = True
    text = json.dumps({"kind": "character", "data": data}, ensure_ascii=False)
    return text.translate({code: f"\\u{code:04x}" for code in (0x85, 0x2028, 0x2029)})
