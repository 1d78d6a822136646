"""My characters, with files, backups and the tables of an earlier release."""

import json
from pathlib import Path

from support.evenings import deal, edit, end_evening, every_game, has, own, route_of, seated
from support.tapper import Tapper
from takumori.engine.registry import NAMES
from takumori.exchange.own_files import character_document
from takumori.exchange.papers import kept_papers
from takumori_ui.live.link import host_of


def test_an_old_file_brings_its_own_changes_and_undoes_none():
    party, gm, phone = seated()
    old = route_of(character_document("coc6", gm.state.get("pc1")))
    edit(gm, own_san=40)
    end_evening(party)
    edit(phone.tap("leave"), name="改名")
    phone.go(old).tap("import-confirm")
    assert [(each.name, each.san) for each in own(phone)] == [("改名", 40)]
    count = len(edit(gm, age="61").state.pcs)
    gm.go(route_of(character_document("coc6", own(phone)[0]))).tap("import-confirm")
    assert (gm.state.get("pc1").name, gm.state.get("pc1").age, len(gm.state.pcs)) == ("改名", "61", count)


def test_a_backup_makes_no_second_copy():
    party, _, phone = seated()
    deal(party.gm, "both")
    end_evening(party)
    phone.tap("leave").go("#/tables").tap("export-backup")
    assert (
        host_of(party.gm.device).hosting.group[0].invitation.secret.encode()
        not in phone.platform.files[-1][1]
    )
    edit(phone, notes="あとで書いた").fill("import-backup", phone.platform.files[-1])
    assert [each.notes for each in own(phone)] == ["あとで書いた"]
    assert len(kept_papers(phone.platform.storage)) == 1


def test_a_released_home_table_becomes_one_of_my_characters_with_its_papers():
    data = (Path(__file__).parents[1] / "saves/96f5219/backup-510-handouts.json").read_bytes()
    phone = Tapper(route="#/tables").fill("import-backup", ("backup.json", data))
    sheet, words = phone.state.pcs[0], {each.text for each in phone.state.book.handouts}
    phone.go("#/mine").tap(sheet.full_title).reload()
    assert own(phone) == [sheet]
    assert {each.text for each in kept_papers(phone.platform.storage).values()} == words
    assert len(json.loads(data)["tables"]) == len([t for t in phone.device.tables.store.listings() if t.game])


@every_game
def test_one_of_my_characters_is_no_table_for_a_scenario_or_a_second_pc(game_id):
    phone = Tapper(route="#/start/player").tap(f"blank-{game_id}")
    home = phone.table.id
    assert phone.go("#/characters").frame.route == "#/characters/pc1"
    assert "削除" not in phone.tap("その他の操作").text
    phone.go("#/session").fill("import-text", "# 館\n\n## 導入\n\n〈目星〉に成功すると、鍵を見つける。").tap(
        "import-preview"
    )
    if not has(phone, "import-confirm"):
        phone.tap(NAMES[game_id].ja)
    assert phone.tap("import-confirm").table.id != home
    assert not phone.device.tables.store.read(home).state.book.chapters


def test_a_blank_sheet_that_was_left_is_used_again():
    phone = Tapper()
    for _ in range(2):
        phone.go("#/start/player").tap("blank-howling")
    assert len(own(phone)) == 1
    assert "区分" not in phone.text
