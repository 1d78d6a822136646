"""Three players and two GMs play week after week on the whole app, and a `Ledger` watches what their phones store."""

import re
from collections import Counter
from contextlib import contextmanager
from itertools import count
from random import Random

from support.campaigns import ending
from support.ledger import ABSENT, Ledger
from support.mishaps import Phone, seeded_ids
from support.network import Network
from support.party import RELAY
from takumori.base.kinds import entry_kind, field_kinds
from takumori.base.records import replace, specs
from takumori.engine.book import Book, Handout
from takumori.engine.edits import Edit, Insert, Remove
from takumori.engine.events import GM, PLAYERS
from takumori.engine.game import load_game
from takumori.exchange.own_files import SentHandout, character_document, handout_document, link_to
from takumori.exchange.papers import kept_papers, one_side
from takumori.saves.documents import dump
from takumori.saves.storage import HEAD_KEY
from takumori.saves.table_store import TableStore
from takumori.scenario.handouts import DealHandout, folder_of, share_of
from takumori.scenario.loading import PutScenario
from takumori.table.recall import history_of
from takumori.table.table import Table
from takumori_ui.live.link import host_of

_DAY = 86_400_000
_IDLE = "#/part"
"""Any page has the banners and the header, and this one is cheap to draw."""
_TEXTS = ("name", "player", "notes")
_NUMBER_AND_LIST = {
    "coc6": ("armour", "possessions"),
    "coc7": ("armour", "possessions"),
    "cthulhufica": ("procure", "items"),
    "sengensho": ("armour", "powers"),
    "howling": ("base_initiative", "items"),
}


def _tokens(text):
    return tuple(re.findall(r"v\d+", text))


def _all(root, testid):
    return [each for each in root.walk() if each.attributes.get("data-testid") == testid]


def _has(tab, testid):
    return f'data-testid="{testid}"' in tab.html


def _own_words(control):
    """Without the small print, which says where a value is from."""
    detail = "".join(each.text for each in control.walk() if each.tag == "small")
    return control.text.removesuffix(detail)


class Person:
    def __init__(self, name, phone):
        self.name, self.phone = name, phone
        self.steps = {}
        """What this person may undo, by log number: None for an edit, and for a meeting the fields it decided."""
        self.tables = {}
        """Each stored table, with the head that it was read from."""


class Player(Person):
    """Every name of their character starts with their own, which is how the test knows it anywhere."""

    def __init__(self, name, phone):
        super().__init__(name, phone)
        self.tonight = phone
        """Another, with an empty storage, for an evening on plain HTTP."""
        self.ledger = None
        self.numbers = count(30)
        self.files, self.to_import = [], []
        self.sides, self.scenarios = set(), set()
        """Of papers that they were given, and the history that their phone has had."""


class Year:
    def __init__(self, game_id, seed, bad_luck=1):
        """`bad_luck` multiplies the odds of kills, full stores and forgotten tabs."""
        self.bad_luck = bad_luck
        self.game, self.seed, self.random = load_game(game_id), seed, Random(seed)
        self.number, self.list = _NUMBER_AND_LIST[game_id]
        self.network, self.counts, self.faults, self.diary = Network(seed), Counter(), [], []
        self.serial, self.fields, self.papers = count(1), {}, {}
        self.calm = True
        """Nothing goes wrong, nobody edits, and everybody looks and agrees."""

    def play(self, weeks):
        with seeded_ids(self.seed):
            self._begin()
            for _ in range(weeks):
                self.calm = False
                self.counts["weeks"] += 1
                self._week(self.random.choice(self.masters))
            self.calm = True
            for master in (*self.masters, *self.masters):
                self._week(master)
            self._check_the_end()
        return self

    def _begin(self):
        def phone():
            return Phone(self.network, self.counts, skew=self.random.randint(-9_000, 9_000))

        self.players = [Player(name, phone()) for name in "甲乙丙"]
        self.masters = [Person(name, phone()) for name in "東西"]
        sheets = [self._first_sheet(each, at) for at, each in enumerate(self.players)]
        for player, sheet in zip(self.players[1:], sheets[1:], strict=True):
            player.phone.tab.device.own.begin(self.game.id, sheet)
        for master, state in zip(
            self.masters, (self.game.state().enrol(sheets[0]), self.game.state()), strict=True
        ):
            master.phone.tab.device.tables.adopt(Table("", master.name, self.game, state))
        self._week(self.masters[0])

    def _first_sheet(self, player, at):
        samples = self.game.sample("ja")[1].pcs
        values = {field: self._new_text(player, field) for field in _TEXTS}
        sheet = replace(samples[at % len(samples)], id="", short_name="", **values)
        player.ledger = Ledger(self._values(sheet))
        return sheet

    def _week(self, master):
        self._note(f"week {self.counts['weeks']} at {master.name}")
        self.network.now += 3 * _DAY
        for each in self.masters:
            self._between_evenings(each)
        for each in self.players:
            self._at_home(each)
        self.network.now += 4 * _DAY
        self._evening(master)

    # Chance, and the watch that is kept

    def _chance(self, odds):
        return not self.calm and self.random.random() < odds

    def _note(self, words):
        self.diary.append(words)

    def _fault(self, words):
        self._note(f"FAULT {words}")
        self.faults.append(f"week {self.counts['weeks']}: {words}")

    @contextmanager
    def _doing(self, person, what, *, kill=0.06, phone=None, rests=True):
        """The kill may also come in whatever the phone hears before the next act."""
        phone = phone or getattr(person, "tonight", person.phone)
        phone.storage.writes_left = self.random.randrange(6) if self._chance(kill * self.bad_luck) else None
        self._note(f"{person.name} {what} (writes {phone.storage.writes_left}, room {phone.storage.room})")
        self.counts[what] += 1
        with phone.in_hand() as tab:
            yield tab
            if rests:
                tab.app.navigate(_IDLE)
            while tab.platform.pending:
                tab.platform.pending.pop(0)()
        self._watch()

    def _wait(self, seconds=0):
        phones = [each.tonight for each in self.players] + [each.phone for each in self.masters]
        for second in range(seconds + 1):
            self.network.now += 1000 * bool(second)
            for _ in range(2):
                for phone in phones:
                    phone.tick()
                self.network.flush()
        for phone in phones:
            phone.tick()
        self.network.sent.clear()
        self._watch()

    def _watch(self):
        for person in (*self.players, *self.masters):
            values, known = person.phone.storage.values, person.tables
            heads = {
                key.removeprefix(HEAD_KEY): text for key, text in values.items() if key.startswith(HEAD_KEY)
            }
            person.tables = {key: known[key] for key in heads if key in known}
            for key, head in heads.items():
                if key not in known or known[key][0] != head:
                    person.tables[key] = head, TableStore(person.phone.storage).read(key)
                    self._read(person, person.tables[key][1])

    def _read(self, person, table):
        for player in self.players:
            sheets = self._sheets(table.state.pcs, player)
            if len(sheets) > 1:
                self._fault(f"{player.name} is twice at {person.name}")
            for sheet in sheets[:1]:
                for fault in player.ledger.stored(person.name + table.id, self._values(sheet)):
                    self._fault(f"{player.name} at {fault}")
                if person is player:
                    player.scenarios |= {each.name for each in history_of(table, GM, sheet.id)}
            for copy in self._sheets(table.state.arrivals, player):
                player.ledger.saved(self._values(copy))

    def _sheets(self, sheets, player):
        return [each for each in sheets if each.name.startswith(player.name)]

    def _sheet(self, tab, player):
        return next(iter(self._sheets(tab.device.seating.seat.view.pcs, player)), None)

    def _values(self, sheet):
        values = {field: _tokens(getattr(sheet, field)) for field in _TEXTS}
        entries = {each.name: _tokens(each.text) for each in getattr(sheet, self.list) if each.name[0] == "e"}
        return values | entries | {self.number: (str(getattr(sheet, self.number)),)}

    def _set_room(self, person, odds):
        storage = person.phone.storage
        self.counts["writes refused"] += storage.refusals
        storage.room, storage.refusals = None, 0
        if self._chance(odds * self.bad_luck):
            storage.room = self.random.choice((0, 0, 300, 3_000, 12_000))
            self.counts["full stores"] += 1

    # Edits

    def _new_text(self, player, field):
        self.fields[token := f"v{next(self.serial)}"] = field
        return player.name + token

    def _label(self, field):
        return specs(self.game.character)[field].label.render("ja")

    def _edit(self, tab, player, *, as_drawn=False):
        """A forgotten tab acts on the form `as_drawn`."""
        if not (sheet := self._sheet(tab, player)):
            return
        self.counts["edits"] += 1
        seen, route = self._values(sheet), f"#/characters/{sheet.id}/edit"
        if not as_drawn and self.random.random() < 0.35:
            self._edit_list(tab, player, sheet, seen)
            return
        field = self.random.choice((*_TEXTS, self.number, "notes", "notes"))  # Often, so that edits collide.
        text = str(next(player.numbers)) if field == self.number else self._new_text(player, field)
        self.counts["renames"] += field == "name"
        self._write(player, field, _tokens(text) or (text,), seen[field])
        if not (as_drawn and tab.frame.route == route):
            tab.go(route)
        tab.fill(self._label(field), text)

    def _edit_list(self, tab, player, sheet, seen):
        entries, path = getattr(sheet, self.list), ("characters", sheet.id, self.list)
        ours = [each for each in entries if each.name in seen]
        if len(ours) <= self.random.randrange(4):
            name = f"e{next(self.serial)}"
            text = self._new_text(player, name)
            kind = entry_kind(field_kinds(self.game.character)[self.list])
            command = Insert(path, kind(name=name, text=text))
        else:
            entry = self.random.choice(ours)
            name, path = entry.name, (*path, entry.id)
            text = self._new_text(player, name) if self.random.random() < 0.6 else ""
            command = Edit((*path, "text"), text) if text else Remove(path)
        self._write(player, name, _tokens(text), seen.get(name, ABSENT))
        self._order(tab, command)

    def _write(self, player, field, value, *seen):
        self._note(f"    {player.name}.{field} = {value} over {seen}")
        player.ledger.write(field, value, *seen)

    def _order(self, tab, command):
        tab.app.finish(lambda: tab.device.orders.do(command))
        tab.draw()

    def _edit_here(self, person, player):
        """On a table of that person's own."""
        with self._doing(person, "edits a sheet", phone=person.phone) as tab:
            before = tab.table.log.last_number
            person.steps.pop((tab.table.id, before + 1), None)
            self._edit(tab, player)
            if tab.table.log.last_number > before and not tab.device.tables.unsaved:
                person.steps[tab.table.id, tab.table.log.last_number] = None

    def _undo(self, person):
        """And perhaps redo. Only an edit or a meeting, since the rest would take characters or scenarios away."""
        for label, steps in (("取り消す", "past"), ("やり直す", "future"))[: 1 + self._chance(0.5)]:
            table, storage = person.phone.tab.table, person.phone.storage
            step = getattr(table, steps)[-1:]
            if not step or (table.id, step[0].number) not in person.steps or storage.room is not None:
                return
            decided = person.steps[table.id, step[0].number]
            what = ("undoes " if steps == "past" else "redoes ") + (
                "an edit" if decided is None else "a meeting"
            )
            with self._doing(person, what, phone=person.phone) as tab:
                try:
                    tab.go(_IDLE).tap(label)
                finally:  # A kill may have come before the write, or after it.
                    self._went_back(person, table, step[0].recall(), decided)

    def _went_back(self, person, table, state, decided):
        """To undo a meeting is to put off what it brought, and to turn nothing down."""
        stored = TableStore(person.phone.storage).read(table.id).state
        for player in self.players:
            sheets = [self._sheets(each.pcs, player) for each in (table.state, state, stored)]
            for olds, news, kept in zip(*(map(self._values, each) for each in sheets), strict=False):
                for field in olds | news if news == kept else ():
                    was, now = olds.get(field, ABSENT), news.get(field, ABSENT)
                    if was != now and (decided is None or field in decided):
                        self._write(player, field, now, was)
            if decided is not None:
                player.ledger.let_go(person.name + table.id)

    # Questions

    def _shown(self, row_text, value_text):
        """The field that a row of a review is about, and one of its values."""
        if entry := re.match(r"e\d+", row_text):
            return entry[0], _tokens(value_text)
        if tokens := _tokens(value_text):
            return self.fields[tokens[0]], tokens
        if row_text.startswith(self._label(self.number)):
            return self.number, (re.findall(r"\d+", value_text)[-1],)
        return None, ABSENT

    def _decide(self, tab, person, player, confirm):
        """Go through the review on the screen. What is chosen counts even if the phone then fails to save it."""
        chosen = {}
        for at in range(len(_all(tab.top, "question"))):
            row = _all(tab.top, "question")[at]
            options = {
                side: found[0] for side in ("theirs", "ours", "both") if (found := _all(row, f"keep-{side}"))
            }
            (field, ours), (_, theirs) = (
                self._shown(row.name, _own_words(options[side])) for side in ("ours", "theirs")
            )
            kind = player.ledger.judge_question(field, ours, theirs) if field else "unedited"
            self.counts.update(["questions", f"questions: {kind}"])
            side = "theirs" if self.calm else self.random.choice(list(options))
            self._note(f"    asked ({kind}) {row.name}: {ours} or {theirs}: {side}")
            if kind == "needless":
                self._fault(
                    f"{person.name} was asked about {field}, which one side changed: {ours}, {theirs}"
                )
            tab.press(options[side])
            if field:
                chosen[field] = (
                    {"ours": ours, "theirs": theirs, "both": _both(ours, theirs)}[side],
                    ours,
                    theirs,
                )
        for at in range(len(_all(tab.top, "change"))):
            row = _all(tab.top, "change")[at]
            (field, old), (_, new) = (self._shown(row.text, each) for each in row.text.rsplit("→", 1))
            self._note(f"    offered {row.text}")
            if field and player.ledger.is_stale(field, old, new):
                self._fault(f"{person.name} was offered {new} in place of {old}, which is not older")
            if field and self._chance(0.06):
                self.counts["changes declined"] += 1
                switch = next(each for each in row.walk() if each.tag == "input")
                tab.send(switch.attributes["data-change"], "false")
                chosen[field] = old, old, new
        for field, (value, *seen) in chosen.items():
            self._note(f"    {player.name}.{field} = {value}, chosen from {seen}")
            player.ledger.choose(field, value, *seen)
        tables, before = tab.device.tables, tab.table
        tab.tap(confirm)
        if (
            tab.table.id == before.id
            and tab.table.log.last_number > before.log.last_number
            and not tables.unsaved
        ):
            self._watch()
            person.steps[before.id, tab.table.log.last_number] = set(chosen)
            for field in chosen:
                player.ledger.hold_to(person.name + before.id, field)
        self._close_dialogs(tab)

    def _close_dialogs(self, tab):
        if tab.app.stage.dialogs:
            tab.app.stage.dialogs.clear()
            tab.draw()

    # Between evenings

    def _between_evenings(self, master):
        self._set_room(master, 0.04)
        self._come_back_to(master)
        if self._chance(0.25):  # Last evening's, which its player has taken home.
            self._undo(master)
        for player in self.players:
            if self._chance(0.12):
                self._edit_here(master, player)
                if self._chance(0.15):
                    self._undo(master)
        if self._chance(0.1):
            with self._doing(master, "renames the table") as tab:
                tab.go("#/settings").fill("卓の名前", f"{master.name}{next(self.serial)}")
        self._second_tab(master, self.random.choice(self.players))

    def _come_back_to(self, person):
        """Days later the page has often been closed, and with it went whatever it could not save."""
        unsaved = person.phone.tab.device.tables.unsaved
        if self._chance(0.6 if unsaved else 0.2):
            self.counts["reloads with unsaved play"] += unsaved
            self._note(f"{person.name} reloads")
            person.phone.restart()
        elif self.calm and unsaved:
            person.phone.tab.device.tables.retry_save()

    def _at_home(self, player):
        self._set_room(player, 0.08)
        self._come_back_to(player)
        if not self.calm and player.phone.visit and self._chance(0.3):
            return  # The closed seat stays on the screen all week.
        self._leave(player)
        if player.phone.visit:
            return
        if player.phone.storage.room is None:
            for file in list(player.to_import):
                self._import(player, file, "imports a file that stood in for a save")
        if player.files and self._chance(0.12):
            self._import(player, self.random.choice(player.files), "imports an old file")
        if not self._chance(0.4):
            self._answer(player)
        while self._chance(0.4) and self._open_own(player):
            self._edit_here(player, player)
            if self._chance(0.1):
                self._undo(player)
        if self._chance(0.15):
            self._export(player)
        self._second_tab(player, player)

    def _open_own(self, player):
        tab = player.phone.tab
        if not self._sheet(tab, player):
            with self._doing(player, "opens the character") as tab:
                for card in _all(tab.go("#/mine").top, "own-character")[:1]:
                    tab.press(next(each for each in card.walk() if "data-tap" in each.attributes))
        return self._sheet(player.phone.tab, player)

    def _answer(self, player):
        for _ in range(4):
            if not any(table.state.arrivals for _, table in player.tables.values()):
                return
            with self._doing(player, "looks at My characters") as tab:
                if not _has(tab.go("#/mine"), "compare"):
                    return
                self._decide(tab.tap("compare"), player, player, "merge")

    def _export(self, player):
        device = player.phone.tab.device
        for held in device.own.listed()[:1]:
            file = dump(character_document(self.game.id, device.own.whole(held))).encode()
            player.files.append(file)
            player.ledger.saved(self._values(held.sheet))
            if device.tables.unsaved:
                player.to_import.append(file)
            return file
        return None

    def _import(self, player, file, what):
        with self._doing(player, what, phone=player.phone) as tab:
            tab.go("#/import")
            if not _has(tab, "import-file"):
                tab.tap("やめる")
            self._decide(tab.fill("import-file", ("pc.json", file)), player, player, "import-confirm")
            if file in player.to_import and player.phone.storage.room is None:
                player.to_import.remove(file)

    def _second_tab(self, person, player):
        """Last week's wakes, and acts on what it still shows. Or a new one is left behind."""
        phone = person.phone
        if phone.forgotten and (self.calm or self._chance(0.6)):
            if self._would_fork(person):
                return
            phone.swap_tabs()
            with self._doing(person, "wakes a forgotten tab") as tab:
                if self.random.random() < 0.5:
                    tab.app.wake()
                if not (self.calm or phone.visit):
                    self._edit(tab, player, as_drawn=True)
            self._wait()
            if self._chance(0.3) and not phone.visit:
                self._undo(person)
            if phone.visit:
                self._leave(person)
            phone.swap_tabs()
            phone.forgotten = None
            with self._doing(person, "goes back to the first tab") as tab:
                tab.app.storage_changed()
                tab.app.wake()
                tab.draw()
        elif self._chance(0.1 * self.bad_luck):
            self._forget_a_tab(person, player)

    def _would_fork(self, person):
        """A GM's unsaved table is meant to go on as a second table, if another tab writes. A character is not."""
        return person in self.masters and person.phone.tab.device.tables.unsaved

    def _forget_a_tab(self, person, player):
        phone = person.phone
        if not (phone.forgotten or self._would_fork(person)):
            with self._doing(person, "forgets a tab", kill=0, phone=phone, rests=False) as tab:
                if sheet := self._sheet(tab, player):
                    tab.go(f"#/characters/{sheet.id}/edit")
            phone.open_second_tab()

    # An evening

    def _evening(self, master):
        for each in self.masters:
            each.phone.tab.platform.relay.cut = each is not master
        self._set_room(master, 0.12)
        with self._doing(master, "opens the table") as tab:
            tab.app.wake()
            if _has(tab.go(_IDLE), "reopen"):
                tab.tap("reopen")
        players = [each for each in self.players if not self._chance(0.2)]
        for player in players:
            self._set_room(player, 0.1)
            self._arrive(player, master)
        self._review(master)
        if not self.calm:
            self._session(master, players)
        self._wait(1)
        if not self._chance(0.1):
            with self._doing(master, "closes the seats", kill=0.15) as tab:
                if host_of(tab.device).hosting.servers:
                    self._close(tab, "close-seats" if self._chance(0.35) else "keep-group", players)
            self._wait(1)
        for player in players:
            if player.tonight is not player.phone or not self._chance(0.3):
                self._leave(player)
        self._wait()
        master.phone.tab.platform.relay.cut = True

    def _close(self, tab, how, players):
        self.counts["groups kept" if how == "keep-group" else "groups ended"] += 1
        for player in players:
            if self._chance(0.15):
                player.tonight.storage.writes_left = self.random.randrange(6)
        tab.go("#/seats").tap("すべての席を閉じる").tap(how)

    def _is_seated(self, player, master):
        visit = player.tonight.visit
        here = visit and visit.live and visit.remote.snapshot.table.startswith(master.name)
        return bool(here and visit.remote.view.find(visit.remote.viewer))

    def _arrive(self, player, master):
        if player.phone.visit:
            self._wait(1)
        if self._is_seated(player, master):
            return
        self._leave(player)
        if player.phone.visit:
            return
        file = player is self.players[2] and self._chance(0.4) and self._export(player)
        if file:
            self.counts["evenings on plain HTTP"] += 1
            player.tonight = Phone(self.network, self.counts, skew=player.phone.skew, secure=False)
        elif not self._chance(0.15):
            with self._doing(player, "looks for the kept seat") as tab:
                for way in [
                    each for each in _all(tab.go("#/mine").top, "return") if master.name in each.text
                ][:1]:
                    tab.press(way)
            self._wait(1)
            if self._is_seated(player, master):
                self.counts["returns with no code"] += 1
                return
            self._leave(player)
        is_known = self._sheet(master.phone.tab, player)
        has_own = player.phone.tab.device.own.listed()
        by_name = is_known and not file and not (has_own and self._chance(0.4))
        if not (by_name or has_own) or not (
            route := self._invitation(master, is_known.id if by_name else "")
        ):
            return
        with self._doing(player, "is invited by name" if by_name else "takes an empty seat") as tab:
            if _has(tab.go(route), "join"):
                tab.tap("join")
        self._wait(1)
        if not by_name:
            self._bring(player, file)

    def _invitation(self, master, viewer):
        with self._doing(master, "invites") as tab:
            hosting = host_of(tab.device).hosting
            hosting.reopen()
            server = next((each for each in hosting.servers if each.grant.viewer == viewer), None)
            invitation = (server or hosting.invite(RELAY, viewer)).invitation
            tab.draw()
            return f"#/join/{invitation.code}"
        return None

    def _bring(self, player, file):
        with self._doing(player, "brings a file" if file else "brings the character") as tab:
            if not (player.tonight.visit and _has(tab.go("#/seat"), "bring-file")):
                return
            (tab.fill("bring-file", ("pc.json", file)) if file else tab.tap(player.name + "v")).tap("bring")
        self._wait(1)

    def _review(self, master):
        if self._chance(0.15):
            self.counts["evenings when the GM never looks"] += 1
            return
        for _ in range(5):
            self._wait(1)
            with self._doing(master, "looks for changes", kill=0.1) as tab:
                if not _has(tab.go(_IDLE), "review"):
                    return
                name = _all(tab.top, "waiting-copy")[0].text
                player = next(each for each in self.players if each.name in name)
                self.counts["reviews"] += 1
                self._decide(tab.tap("review"), master, player, "accept")
            if self._chance(0.15):
                self._wait()
                self._undo(master)

    def _session(self, master, players):
        for _ in range(self.random.randrange(2, 6)):
            player, roll = self.random.choice(self.players), self.random.random()
            if roll < 0.2:
                self._edit_here(master, player)
                if self._chance(0.25):
                    self._wait()
                    self._undo(master)
            elif roll < 0.5 and self._is_seated(player, master):
                with self._doing(player, "edits at the seat") as tab:
                    self._edit(tab, player)
            elif 0.5 <= roll < 0.85:
                self._deal(master, player)
            elif 0.85 <= roll < 0.92 and player in players:
                self.counts["early leavings"] += 1
                self._leave(player)
            elif roll >= 0.92 and player.tonight is player.phone:
                (self._second_tab if player.phone.forgotten else self._forget_a_tab)(player, player)
            self._wait(1)
        if self._chance(0.35):
            self._end_scenario(master)
        if self._chance(0.25):
            self._edit_here(master, self.random.choice(self.players))

    def _deal(self, master, player):
        """First the public side and then the secret, at the seat or by a code. Every scenario has an HO1."""
        share = None
        with self._doing(master, "deals a paper") as tab:
            if not tab.state.book.handouts or tab.state.campaign.ended:
                papers = [(f"HO{n}", f"表{next(self.serial)}。", f"裏{next(self.serial)}。") for n in (1, 2)]
                self.papers |= {side: paper for paper in papers for side in paper[1:]}
                book = Book(handouts=tuple(Handout(f"paper{paper[0][2]}", *paper) for paper in papers))
                self._order(tab, PutScenario(book=book))
            if not (sheet := self._sheet(tab, player)):
                return
            paper = self.random.choice(tab.state.book.handouts)
            to = PLAYERS if self._chance(0.3) else sheet.id
            share = "public" if share_of(tab.state, paper.id, to) == "none" else "both"
            self._order(tab, DealHandout(paper.id, to, share))
        if share and self._chance(0.3) and player.tonight is player.phone:
            side = "public" if share == "public" else self.random.choice(("secret", "both"))
            self._scan(player, one_side(SentHandout(paper.title, paper.text, paper.secret), side))

    def _scan(self, player, paper):
        with self._doing(player, "scans a paper") as tab:
            link = link_to("", handout_document(paper))
            tab.go(link[link.index("#") :]).tap("import-confirm")
            if tab.frame.route == "#/folder":
                player.sides |= {paper.text, paper.secret} - {""}

    def _end_scenario(self, master):
        with self._doing(master, "ends a scenario") as tab:
            if tab.state.pcs and not tab.state.campaign.ended:
                self._order(tab, ending(tab.state, f"第{next(self.serial)}話"))

    def _leave(self, player):
        """A kill may undo it, so the player tries again."""
        phone = player.tonight
        for _ in range(8):
            if visit := phone.visit:
                with self._doing(player, "leaves a seat", kill=0.15) as tab:
                    self._walk_out(tab, player, visit)
        if phone is not player.phone:
            phone.put_away(phone.tab)
            player.tonight = player.phone

    def _walk_out(self, tab, player, visit):
        sheet, is_current = visit.remote.view.find(visit.remote.viewer), not visit.superseded
        papers = folder_of(visit.remote.view, sheet.id) if sheet else ()
        if not _has(tab.go(_IDLE), "leave"):
            tab.tap("メニュー")
            if not tab.device.seating.remote:  # The tap told a forgotten tab that the visit is over.
                self._close_dialogs(tab)
                return
            tab.tap("席を離れる")
        tab.tap("leave")
        if _has(tab, "save-character"):
            self.counts["files saved on leaving"] += 1
            tab.tap("save-character").tap("saved")
            player.files.append(file := tab.platform.files[-1][1])
            player.to_import.append(file)
            tab.tap("leave-saved")
        if sheet and is_current:
            player.ledger.saved(self._values(sheet))
            player.sides |= {side for each in papers for side in (each.text, each.secret) if side}

    # The end

    def _check_the_end(self):
        for player in self.players:
            self._at_home(player)
            copies = {}
            for person in (*self.players, *self.masters):
                tables = [table for _, table in person.tables.values()]
                found = [
                    (t, pc) for t in tables for pc in self._sheets((*t.state.pcs, *t.state.arrivals), player)
                ]
                if len(found) != (person is player or person in self.masters):
                    self._fault(f"{person.name} ends with {len(found)} of {player.name}")
                if found:
                    copies[person.name] = found[0]
            if player.name in copies:
                self._check_copies(player, copies)
            self._check_papers(player)

    def _check_copies(self, player, copies):
        values = self._values(copies[player.name][1])
        for fault in player.ledger.lost(values):
            self._fault(f"{player.name}’s {fault}")
        histories = {
            name: [each.name for each in history_of(t, GM, pc.id)] for name, (t, pc) in copies.items()
        }
        played = player.scenarios.union(*histories.values())
        self.counts["history lines"] += len(histories[player.name])
        for name, (_, sheet) in copies.items():
            if differences := sorted(self._values(sheet).items() ^ values.items()):
                self._fault(f"{player.name} ends otherwise at {name}: {differences}")
            lines = Counter(histories[name])
            if wrong := {each: lines[each] for each in sorted(played) if each and lines[each] != 1}:
                self._fault(f"{player.name}’s history at {name} has {wrong}")

    def _check_papers(self, player):
        kept = kept_papers(player.phone.storage).values()
        self.counts["papers"] += len(kept)
        sides = [[side for side in (each.text, each.secret) if side] for each in kept]
        if missing := sorted(player.sides.difference(*sides)):
            self._fault(f"{player.name} has lost the papers {missing}")
        if mixed := [each for each in sides if len({self.papers[side] for side in each}) > 1]:
            self._fault(f"{player.name} has papers made of two: {mixed}")
        copies = Counter(self.papers[each[0]] for each in sides)
        if twice := [paper for paper, n in copies.items() if n > 1]:
            self._fault(f"{player.name} has twice {twice}")


def _both(ours, theirs):
    """The lines that both begin with stand once."""
    shared = next(
        (at for at, (a, b) in enumerate(zip(ours, theirs, strict=False)) if a != b),
        min(len(ours), len(theirs)),
    )
    return (*ours, *theirs[shared:])
