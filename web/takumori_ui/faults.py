"""A fault in one screen must leave undo, backups and the other screens within reach."""

import traceback

from takumori.base.errors import Error
from takumori.base.text import Text
from takumori_ui.platform import NOT_DOWNLOADED

_BUG = Text(
    "アプリの不具合で実行できませんでした（{cause}）。卓のデータは変わっていません。",
    "A fault in the app stopped this ({cause}). The table is unchanged.",
)


def report(bug: Exception) -> Text:
    if isinstance(bug, Error) and bug.text == NOT_DOWNLOADED:
        return bug.text
    traceback.print_exception(bug)
    return _BUG(cause=type(bug).__name__)
