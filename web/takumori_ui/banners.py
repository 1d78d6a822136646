"""Warnings and offers that stand above every page until they are dealt with."""

from typing import Any

from takumori.saves.storage import CAPACITY, GROUP_KEY
from takumori_ui import offline
from takumori_ui.context import UI, href
from takumori_ui.markup import Node, div, p
from takumori_ui.widgets.basics import button, link

_DAY = 24 * 3600
_RECAP_AFTER = 3 * _DAY // 2
_REMIND_AFTER = 5 * _DAY
"""Safari is reported to erase a site's storage after seven days without use."""
_WORTH_A_BACKUP = 30
_NEARLY_FULL = 0.8


def banners(ui: UI[Any]) -> Node:
    status = ui.platform.status()
    shown = [offline.news(ui)]
    if ui.unsaved:
        text = ui.t(
            "保存できていません。保存領域がいっぱいか、保存できない設定です。このまま遊べますが、ページを閉じる前にバックアップしてください。",
            "Not saved: the storage is full or blocked. You can play on, but export a backup before closing the page.",
        )
        shown.append(_banner("unsaved", text, ui.gm and [_backup(ui), _storage(ui)], fault=True))
    elif ui.drafts_unsaved:
        text = ui.t(
            "入力中の文章を保存できていません。保存領域がいっぱいか、保存できない設定です。ページを閉じる前にコピーしてください。",
            "What you are typing is not saved: the storage is full or blocked. Copy it before closing the page.",
        )
        shown.append(_banner("drafts-unsaved", text, ui.gm and _storage(ui), fault=True))
    if ui.seating.remote:
        from takumori_ui.live.chrome import banner

        shown.append(banner(ui))
    shown.append(_recap(ui))
    if ui.state.roll_calls:
        from takumori_ui.widgets.roll_calls import call_cards

        shown.append(call_cards(ui))
    if not ui.gm:
        return shown
    shown.append(_copies(ui))
    if ui.admin.tables.failed and ui.stage.route[0] != "tables":
        text = ui.t(
            "前回の卓を開けませんでした。保存データはそのまま残してあります。",
            "The last table would not open. Its save has been left untouched.",
        )
        shown.append(
            _banner("damaged", text, link(ui.t("復元する", "Recover it"), href("tables")), fault=True)
        )
    if status.update_ready and not (ui.unsaved or ui.drafts_unsaved or ui.stage.jobs.get("update later")):
        text = ui.t("新しいバージョンの準備ができました。", "A new version is ready.")
        now = button(ui, ui.t("更新する", "Update"), ui.platform.apply_update, testid="update")
        later = button(
            ui, ui.t("あとで", "Later"), lambda: ui.stage.jobs.update({"update later": True}), look="quiet"
        )
        shown.append(_banner("update-ready", text, [now, later]))
    if not ui.unsaved and _nearly_full(ui):
        text = ui.t("保存領域が残り少なくなっています。", "The storage is nearly full.")
        shown.append(_banner("nearly-full", text, _storage(ui)))
    played = ui.game.id and ui.admin.tables.table.log.last_number >= _WORTH_A_BACKUP
    if played and ui.now - ui.preferences.reminded > _REMIND_AFTER and ui.state.fight is None:
        text = ui.t("しばらくバックアップしていません。", "You have not made a backup for a while.")
        later = button(ui, ui.t("あとで", "Later"), lambda: ui.prefer(reminded=ui.now), look="quiet")
        shown.append(_banner("reminder", text, [_backup(ui), later]))
    return shown


def _copies(ui: UI[Any]) -> Node:
    """Copies of a PC that wait for an answer, and the way back to the table from which one came."""
    state, shown = ui.state, list[Node]()
    if ui.live.linked and any(server.waiting for server in ui.admin.host().hosting.servers):
        from takumori_ui.live.returning import banners

        shown.append(banners(ui))
    if ui.stage.route[0] == "mine":  # It has them for every character.
        return shown
    if state.arrivals:
        from takumori_ui.own.questions import arrival_banner

        pcs = (pc for pc in state.pcs if any(each.lineage.is_one_with(pc.lineage) for each in state.arrivals))
        shown += [arrival_banner(ui, ui.seating.table_key, pc) for pc in pcs]
    is_main = ui.stage.route[0] in ("roll", "characters") and len(ui.route) <= 1
    if ui.at_home and is_main and any(name.startswith(GROUP_KEY) for name in ui.storage.names()):
        from takumori_ui.own.returning import return_buttons

        shown.append(return_buttons(ui, state.own_character))
    return shown


def _recap(ui: UI[Any]) -> Node:
    """Offered until it is opened or declined, or play goes on."""
    campaign = ui.state.campaign
    # A player may see nothing for pages back, and the GM need not wait for a whole page.
    latest = next(ui.entries() if ui.gm else iter(ui.recent_entries()), None)
    if latest is None or ui.at_home or (away := ui.now - latest.time) < _RECAP_AFTER:
        return None
    declined = ui.var("recap", 0)
    if ui.stage.route[0] == "campaign" or ui.now - declined.value < _RECAP_AFTER:
        return None
    if not (campaign.past or campaign.begun or ui.state.deals or ui.state.under_way):
        return None

    def read() -> None:
        declined.put(ui.now)
        ui.go("campaign", "recap")

    text = ui.t("前回から{n}日たちました。", "It has been {n} days.", n=round(away / _DAY))
    actions = [
        button(ui, ui.t("前回のあらすじ", "Recap"), read, icon="megaphone"),
        button(ui, ui.t("今回は見ない", "No thanks"), declined.set(ui.now), look="quiet"),
    ]
    return bool(ui.game.id) and _banner("recap-offer", text, actions)


def short_of_room(ui: UI[Any]) -> bool:
    return ui.unsaved or _nearly_full(ui)


def measure_again(ui: UI[Any]) -> None:
    ui.stage.jobs.pop("measured", None)


def _nearly_full(ui: UI[Any]) -> bool:
    """Measuring reads the whole store, so it is done once in fifty actions."""
    table = ui.admin.tables.table
    stamp = (table.id, table.log.last_number // 50, len(table.log.pages))
    if ui.stage.jobs.get("measured", (None,))[0] != stamp:
        ui.stage.jobs["measured"] = (stamp, ui.admin.tables.store.used())
    return bool(ui.stage.jobs["measured"][1] > CAPACITY * _NEARLY_FULL)


def _banner(name: str, text: str, actions: Node, *, fault: bool = False) -> Node:
    return div(".banner.fault" if fault else ".banner", data_testid=name)[p[text], div(".row")[actions]]


def _backup(ui: UI[Any]) -> Node:
    def export() -> None:
        from takumori_ui.screens.backups import export_all

        export_all(ui)

    return button(ui, ui.t("バックアップを書き出す", "Export a backup"), export, icon="save")


def _storage(ui: UI[Any]) -> Node:
    return link(ui.t("空きを作る", "Make room"), href("tables"), look="quiet")
