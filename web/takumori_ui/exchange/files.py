"""Chosen files on their way to the import box. A web page, a Word file or a PDF is turned into text first."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from takumori.base.errors import Error
from takumori.base.text import Text
from takumori.exchange.documents import CHARACTER_LIMIT, FAULTS, PAGE_LIMIT, Kind, in_file, kind_of
from takumori.exchange.own_files import SentHandout
from takumori.exchange.reading import Papers
from takumori.saves.backup import is_backup
from takumori.saves.documents import SIZE_LIMIT
from takumori.table.table import Table
from takumori_ui.context import UI
from takumori_ui.exchange.box import box_of
from takumori_ui.markup import div, p, progress
from takumori_ui.page import Dialog
from takumori_ui.platform import NOT_DOWNLOADED, Conversion
from takumori_ui.screens.backups import open_backup
from takumori_ui.widgets.basics import button, hint
from takumori_ui.work import Pausing, Work

_LONG = 100_000
"""Bytes of a backup that is read under a bar."""

_TOO_LARGE = Text(
    "ファイルが大きすぎます（合わせて{limit} MBまで）。", "That is too large; the limit is {limit} MB in all."
)(limit=SIZE_LIMIT // 2**20)
_BLANK_PAGES = Text(
    "文字のないページは入っていません（{pages}）。地図や画像は、元のファイルで見てください。",
    "Pages with no text are left out ({pages}). See the file itself for maps and pictures.",
)


def read_files(ui: UI[Any], files: Sequence[tuple[str, bytes]], *, expects_scenario: bool) -> None:
    """A refusal leaves what was typed as it is."""
    try:
        if sum(len(data) for _, data in files) > SIZE_LIMIT:
            raise Error(_TOO_LARGE)
        kinds = [kind_of(name, data) for name, data in files]
    except Error as error:
        return _refuse(ui, error.text)
    if kinds == [None] and len(files[0][1]) > _LONG and is_backup(files[0][1]):
        return open_backup(ui, files[0][1], partial(_preview_tables, ui))
    if kinds == [None]:
        box_of(ui).read(ui, files[0][1], expects_scenario=expects_scenario)
        return ui.go("import")
    return _Batch(ui, [(*file, kind) for file, kind in zip(files, kinds, strict=True)]).start()


def _preview_tables(ui: UI[Any], tables: list[Table], papers: Sequence[SentHandout]) -> None:
    (box := box_of(ui)).close(ui)
    box.prose, box.arrivals = "", [*tables, Papers(tuple(papers))]
    ui.go("import")


def _refuse(ui: UI[Any], cause: Text) -> None:
    box_of(ui).refuse(ui, cause)
    ui.go("import")


class _Batch:
    """Reads one file after another under a dialog. Closing that gives up."""

    def __init__(self, ui: UI[Any], files: list[tuple[str, bytes, Kind | None]]) -> None:
        self._ui, self._waiting, self._count = ui, files, len(files)
        self._texts: list[tuple[str, str]] = []
        self._remarks: list[Text] = []
        self._name, self._step = "", Conversion()

    def start(self) -> None:
        self._ui.stage.dialogs.append(self._dialog)
        self._next()

    def _dialog(self, ui: UI[Any]) -> Dialog:
        done, total = self._step.done, self._step.total
        title = ui.t("ファイルを開いています", "Opening the file")
        files = self._count > 1 and f" ({min(len(self._texts) + 1, self._count)}/{self._count})"
        body = div(".stack", data_testid="import-progress")[
            p[self._name, files],
            progress(aria_label=title, value=done if total else None, max=total or None),
            bool(total)
            and hint(ui.t("{done} / {total}ページ", "Page {done} of {total}", done=done, total=total)),
        ]
        return Dialog(title, body, button(ui, ui.t("やめる", "Cancel"), ui.close))

    def _is_wanted(self) -> bool:
        return self._dialog in self._ui.stage.dialogs

    def _next(self, converted: str | None = None) -> None:
        from takumori.scenario_text.joining import text_of_file

        try:
            if converted is not None:
                self._texts.append((self._name, text_of_file(self._name, converted)))
            while self._waiting:
                if sum(len(text) for _, text in self._texts) > CHARACTER_LIMIT:
                    raise Error(FAULTS["too_long"])
                self._name, data, kind = self._waiting.pop(0)
                if kind:
                    self._step = Conversion()
                    return self._ui.platform.convert(kind, data, CHARACTER_LIMIT, PAGE_LIMIT, self._heard)
                self._texts.append((self._name, text_of_file(self._name, data)))
            return self._finish()
        except Error as error:
            return _refuse(self._ui, error.text)

    def _heard(self, step: Conversion) -> bool:
        if not self._is_wanted():
            return False
        if step.fault:
            cause = NOT_DOWNLOADED if step.fault == "unavailable" else FAULTS[step.fault]
            _refuse(self._ui, in_file(self._name, cause))
        elif step.text is None:
            self._step = step
        else:
            if step.blank:
                pages = ", ".join(map(str, step.blank[:10])) + "…" * (len(step.blank) > 10)
                self._remarks.append(_BLANK_PAGES(pages=f"{self._name} p.{pages}"))
            self._next(step.text)
        return self._is_wanted()

    def _finish(self) -> None:
        from takumori.scenario_text.joining import empty_among, joined

        text, empty = joined(self._texts), empty_among(self._texts)
        if not text:
            raise Error(empty[0])
        self._remarks += empty
        if len(text) > CHARACTER_LIMIT:
            raise Error(FAULTS["too_long"])
        self._step = self._step._replace(done=self._step.total)
        work: Work[None] = Work(
            self._ui.platform,
            self._to_the_preview(text),
            self._is_wanted,
            lambda: _refuse(self._ui, work.fault) if work.fault else None,
        )
        work.resume()

    def _to_the_preview(self, text: str) -> Pausing[None]:
        """Each step is a task of its own, since together they would hold the page still."""
        from takumori.scenario.loading import scenario_of
        from takumori.scenario_text.scenarios import kept_reading
        from takumori.scenario_text.which_game import game_of_text

        ui, box = self._ui, box_of(self._ui)
        game_id = game_of_text(text, ui.game.id, scenario_of(ui.state))
        yield None
        if game_id:
            with suppress(Error):  # The preview finds this reading kept, or shows its fault.
                kept_reading(text, game_id)
            yield None
        box.prose = text
        box.read_as_scenario(ui, game_id)
        box.remarks = self._remarks
        ui.go("import")
