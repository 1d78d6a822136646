"""The labels of a list of assets or skills, and its rows: a spreadsheet's, Markdown's, or a sheet site's slashed ones."""

import csv
import re
from collections.abc import Iterator, Sequence

from takumori.base.fields import PARAGRAPH_LIMIT
from takumori.base.text import Text
from takumori.scenario_text.lines import tidy
from takumori.scenario_text.words import fold, key, mask, spellings

LABELS = {
    "name": Text("名前|名称|アセット名|スキル名|エフェクト名|アイテム名|アセット", "Name"),
    "level": Text("レベル|LV|SL", "Level"),
    "timing": Text("タイミング", "Timing"),
    "skills": Text("技能|使用技能|判定", "Skills|Skill|Check"),
    "difficulty": Text("難易度|目標値", "Difficulty"),
    "target": Text("対象", "Target"),
    "range": Text("射程", "Range"),
    "cost": Text("コスト|崩壊値|崩壊率|消費|侵蝕値|侵食値|共鳴率", "Cost|Collapse cost"),
    "limit": Text("制限|使用回数|回数|使用条件", "Limit|Uses"),
    "count": Text("個数", "Count"),
    "text": Text("効果|内容|効果など", "Effect"),
    "note": Text("解説|説明|種別|分類|最大LV|最大レベル|ディスト|クラス", "Description|Kind|Max level"),
}
FIELD_OF = {key(word): name for name, words in LABELS.items() for word in spellings(words)}
TIMINGS = {
    "major": r"メジャー?(?:アクション)?|major(?: action)?",
    "minor": r"マイナー?(?:アクション)?|minor(?: action)?",
    "reaction": r"リア(?:クション)?|reaction",
    "setup": r"セット(?:アップ)?(?:プロセス)?|set-?up",
    "initiative": r"イニシ(?:ア(?:チ|ティ)ブ)?(?:プロセス)?|initiative",
    "cleanup": r"クリ(?:ンナ|ーンア|ンア|ーンナ)ップ(?:プロセス)?|clean-?up",
    "other": r"オート(?:アクション)?|いつでも|その他|auto|any ?time",
}
SELF = r"(?:自[身分]|使用者)(?:のみ)?|self"
ALWAYS = r"常時|パッシブ|always(?: on)?|passive"
_SHAPES = {
    "level": r"(?:LV|SL)? ?\d{1,2}|[★☆◇◆]",
    "timing": rf"(?:(?:{'|'.join(TIMINGS.values())}|{ALWAYS})[ /・、]*)+",
    "difficulty": r"自動(?:成功|命中)?|判定なし|対決|対抗(?:判定)?|\d{1,2}",
    "skills": r"(?:(?:[〈<【][^〉>】]+[〉>】]|白兵|射撃|RC|交渉|回避|シンドローム)[ /・、]*)+",
    "target": r"自[身分]|単体|\S*[\d\]]体|(?:範囲|シーン)(?: ?\(選択\))?",
    "range": r"至近|視界|武器|シーン|\d+k?m",
    "cost": r"\d+(?:D\d*)?",
    "limit": r"(?:\w+、)?[↑↓]?\d{2,3}%?[↑↓]?|リミット|ピュア\w*|Dロイス|RB|\w+回(?:/(?:シーン|シナリオ|ラウンド))?",
}
"""What each column usually holds, by which a row is seen to be in step with its columns."""
_SITES = [
    f"名前 SL タイミング {check} 対象 射程 コスト {limit} 効果".split()
    for check in ("技能 難易度", "判定")
    for limit in ("制限", "")
]
"""The columns of ゆとシート and of キャラクター保管所, for rows that come without their heading."""
_NOTHING = re.compile(r"[-ー―—─]*|なし|無し|none|n/a", re.I)
_SERIAL = re.compile(r"^\W?(?:no\.?)?\d{1,3}\W*?(?=《)", re.I)
_CELL_LIMIT = 2_000
"""A quote that is still open after so many characters is taken to be a stray one."""
_OPEN_CELL = re.compile(r'(?:^|[\t,;])"(?:[^"]|"")*+$')


def is_nothing(value: str) -> bool:
    return bool(_NOTHING.fullmatch(fold(value)))


def shaped(cell: str) -> list[str]:
    """The columns that it looks like."""
    return [name for name, shape in _SHAPES.items() if re.fullmatch(shape, fold(cell.strip())[:60], re.I)]


def rows_in(text: str) -> Iterator[tuple[int, list[tuple[str, str]]]]:
    """Each line of a table, by its number, with its labels and cells. A heading or the rest of a row has none."""
    lines, columns, mark = enumerate(text.split("\n"), 1), list[str](), "/"
    for number, line in (each for each in lines if len(each[1]) <= PARAGRAPH_LIMIT):
        heads = ((each, _columns(_cells(line, each))) for each in "\t|,;/")
        if head := next((each for each in heads if each[1]), None):
            mark, columns = head
            yield number, []
        elif mark == "/":
            if (cells := _slashed(line, columns)) is not None:
                yield number, cells
        elif mark in line:
            while (
                mark != "|"
                and len(line) < _CELL_LIMIT
                and _OPEN_CELL.search(line)
                and (more := next(lines, None))
            ):
                line += f"\n{more[1][:PARAGRAPH_LIMIT]}"
                yield more[0], []
            yield number, _paired(columns, _cells(line, mark))


def _cells(line: str, mark: str) -> list[str]:
    if mark in "\t,;":
        return next(csv.reader([line], delimiter=mark), []) if mark in line else []
    if mark == "|":
        return re.split(r"(?<!\\)\|", line.strip().removeprefix("|").removesuffix("|"))
    return [each[1:] for each in _from_slashes(line)]


def _from_slashes(line: str) -> list[str]:
    """Each cell, after its slash."""
    line = f"/{line}"
    return [line[slice(*each.span())] for each in re.finditer("/[^/]*", mask(line))]


def _columns(cells: Sequence[str]) -> list[str]:
    words = [tidy(each).strip("《》") for each in cells]
    fields = [FIELD_OF.get(key(each)) for each in words]
    if len({*fields} - {None}) <= max(len([*filter(None, words)]) // 3, 1):
        return []
    words = ["" if key(each) in ("no", "no.", "#", "番号") else each for each in words]
    words[fields.index("name") if "name" in fields else words.index(next(filter(None, words)))] = "名前"
    return words


def _paired(columns: Sequence[str], cells: Sequence[str]) -> list[tuple[str, str]]:
    """The name first. Any cell after it that has no heading stays in the text."""
    named, words = columns.index("名前"), [*columns, *[""] * len(cells)]
    values = [
        "\n".join(map(tidy, re.split(r"\n|<br ?/?>", each))).strip() for each in [*cells, *[""] * named, ""]
    ]
    pairs = [
        (words[at] or "効果", each)
        for at, each in enumerate(values)
        if each and at != named and (words[at] or at > named)
    ]
    name = values[named] * bool(values[named].strip("《》 \u3000"))
    return [("名前", name), *pairs] if name or sum(not is_nothing(each) for _, each in pairs) > 1 else []


def _slashed(line: str, columns: list[str]) -> list[tuple[str, str]] | None:
    """The effect comes last, and keeps its slashes. A row that is out of step is no row, and is read by its words."""
    serial = columns[:1] != [""] and _SERIAL.match(fold(line.strip()))
    cells = _from_slashes(line.strip()[serial.end() if serial else 0 :])
    if len(cells) < min(len(columns) or 6, 4):
        return None
    if not cells[0].strip("/《》 \u3000") and all(is_nothing(each[1:].strip()) for each in cells[2:]):
        return []
    placed = (_placed(cells, each, is_known=bool(columns)) for each in ([columns] if columns else _SITES))
    return next((each for each in placed if each is not None), None)


def _placed(cells: list[str], columns: list[str], *, is_known: bool) -> list[tuple[str, str]] | None:
    """No cell may look like another column's. Without a heading row, most must look like their own."""
    rest, row, fitting = [*cells], [], []
    for word in columns[:-1]:
        name = FIELD_OF.get(key(word), "")
        while rest[1:] and rest[1][1:].strip() and name in shaped("".join(rest[:2])[1:]):  # メジャー/リア
            rest[:2] = ["".join(rest[:2])]
        row.append(cell := rest.pop(0)[1:].strip() if rest else "")
        if name in _SHAPES and not is_nothing(cell):
            looks = shaped(cell)
            fits = name in looks or (word == "判定" and looks == ["difficulty"])
            fitting.append(fits or cell == "効果参照")
            is_effect = "。" in cell or (name in ("cost", "limit") and not is_known)
            is_cost = name == "limit" and cell.isdigit() and not is_known
            if is_cost or (not fitting[-1] and (looks or is_effect)):
                return None
    is_sure = is_known or (len(cells) >= len(columns) - 1 and sum(fitting) > fitting.count(False) + 1)
    return _paired(columns, [*row, "".join(rest)[1:]]) if is_sure else None
