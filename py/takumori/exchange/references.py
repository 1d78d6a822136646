"""Making every `{name}` and `:name` of an exported palette one that the piece has.

Here names match in any width or case, and a resource has several. Other tools know a piece's labels alone.
"""

import re
from collections.abc import Iterable

from takumori.base.errors import Error
from takumori.base.fields import parse_integer
from takumori.base.records import replace
from takumori.base.text import Text
from takumori.dice.palette import VARIABLE, Variables, key_of, read_palette, rename_changes
from takumori.engine.character import Character
from takumori.exchange.piece import Piece, PieceValue

_INERT = str.maketrans("{}｛｝:：", "()()  ")

_DISABLED = Text(
    "パレットの「{line}」は、シートにない値を使うため、コマンドではなくただの文にしました。",
    "The palette’s “{line}” needs a value that the sheet lacks, so it goes as plain text.",
)


def with_lines(piece: Piece, character: Character, lines: Iterable[str]) -> Piece:
    """The piece with a user's lines after its own, and with the values that they need."""
    labels = _Labels(piece, character)
    made, own, remarks = piece.palette.split("\n"), [], []
    for line in lines:
        try:
            own.append(rename_changes(VARIABLE.sub(labels.read, line), labels.changed))
        except Error:
            own.append(f"※{line.translate(_INERT)}")
            remarks.append(_DISABLED(line=line[:60]))
    return replace(
        piece,
        palette="\n".join([*made, *(line for line in own if line not in made)]).strip(),
        params=tuple(labels.params),
        resources=tuple(labels.resources),
        remarks=tuple(remarks),
    )


class _Labels:
    """Each name's label on the piece. Raises `Error` for a name that has no value here either."""

    def __init__(self, piece: Piece, character: Character) -> None:
        self.params, self.resources = list(piece.params), list(piece.resources)
        self._variables = Variables(character.palette, character.variables())
        self._defined = read_palette(character.palette).variables
        self._labels = {key_of(value.label): value.label for value in piece.params}
        self._labels |= {key_of(name): each.names[0] for each in character.resources() for name in each.names}
        self._of_the_sheet = set(self._labels)

    def read(self, found: re.Match[str]) -> str:
        name = found[1].strip()
        if (key := key_of(name)) in self._defined and key in self._of_the_sheet:
            return self._variables.expand(found[0])  # The palette's own hides the sheet's.
        return f"{{{self._label(name)}}}"

    def changed(self, name: str) -> str:
        """Only a resource can change, so a number such as another game's ロイス becomes one."""
        label = self._label(name)
        for value in self.params:
            if value.label == label:
                self.resources.append(PieceValue(label, str(parse_integer(value.text))))
                self.params.remove(value)
                break
        return label

    def _label(self, name: str) -> str:
        if (key := key_of(name)) not in self._labels:
            self.params.append(PieceValue(name, self._variables.expand(f"{{{name}}}")))
            self._labels[key] = name
        return self._labels[key]
