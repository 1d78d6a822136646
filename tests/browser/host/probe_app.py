"""Takes the place of `takumori_ui.app`, to show exactly what the host script sends and how it paints."""

import json
import random

import htpy as h

from takumori.saves.storage import StorageError
from takumori_ui.platform import File, Frame

VERSION = "one"


def games_to_hold(played):
    return [], []


def warm_up(games):
    random.random()


class App:
    def __init__(self, platform):
        self.platform = platform
        self.route = "#/roll"
        self.calls = []
        self.values = {"command": "", "name": "", "check": "false"}
        self.revision = 0
        self.dialogs = []
        self.announcement = ""
        self.luck = random.random()

    def navigate(self, fragment):
        self.route = fragment if fragment in ("#/roll", "#/other") else "#/roll"

    def tidy(self):
        return False

    def games_played(self):
        return ""

    tick = wake = tidy

    def finish(self, work):
        work()

    def heard(self, answer):
        self.calls.append(["heard", answer])

    def storage_changed(self):
        self.calls.append(["storage", ""])

    def handle(self, key, value):
        if key.startswith("tap."):
            key = self.tools()[int(key[4:])]
        self.calls.append([key, [value[0], len(value[1])] if key == "file" else value])
        if key in self.values:
            self.values[key] = value.strip() if key == "name" else value
        elif key in ("roll", "enter"):
            self.announcement = f"rolled {self.values['command']}"
            self.values["command"] = ""
            self.revision += 1
        elif key in ("outer", "inner", "locked"):
            self.dialogs.append(key)
        elif key == "close":
            self.dialogs.pop()
        elif key == "go":
            self.route = "#/other"
        elif key == "later":
            self.platform.later(lambda: self.calls.append(["worked", ""]))
        elif key == "download":
            self.platform.download(File("卓.json", "卓守".encode(), "application/json"))
        elif key == "share":
            self.platform.share([File("卓.json", b"{}", "application/json")], self.heard)
        elif key == "copy":
            self.platform.copy("卓守", self.heard)
        elif key == "awake":
            self.platform.keep_awake(True)
        elif key == "update":
            self.platform.apply_update()
        elif key == "save":
            try:
                self.platform.storage.set("takumori:probe", "x" * 500)
            except StorageError:
                self.calls.append(["refused", ""])
        elif key == "fail":
            raise KeyError("a secret")

    def render(self):
        announcement, self.announcement = self.announcement, ""
        return Frame(str(self.view()), "Probe", "en", "dark", "howling", self.route, announcement)

    def tools(self):
        """Their keys are their places, which a name shifts."""
        return ["redo", "undo", "reveal"][bool(self.values["name"]) :]

    def view(self):
        taps = (
            "outer",
            "locked",
            "go",
            "later",
            "download",
            "copy",
            "awake",
            "update",
            "save",
            "fail",
            "share",
        )
        return h.main[
            h.h1[VERSION],
            h.input(id="name", value=self.values["name"], data_change="name"),
            # Pushes every button down as soon as there is a name.
            [h.p[self.values["name"]] for _ in range(4 if self.values["name"] else 0)],
            h.input(
                id="command",
                value=self.values["command"],
                data_testid="command",
                data_input="command",
                data_enter="enter",
                data_value_rev=str(self.revision),
            ),
            h.button(id="roll", data_tap="roll", data_early=True)[f"roll {self.revision}"],
            [h.button(data_tap=f"tap.{place}")[name] for place, name in enumerate(self.tools())],
            h.button(id="hold", data_hold="hold")["hold"],
            [h.button(id=key, data_tap=key)[key] for key in taps],
            h.input(id="check", type="checkbox", checked=self.values["check"] == "true", data_change="check"),
            h.input(id="file", type="file", data_file="file"),
            h.a(id="link", href="#/other")["other"],
            h.details[h.summary["more"], "inside"],
            h.p(id="calls")[json.dumps(self.calls)],
            h.p(id="status")[json.dumps(self.platform.status()._asdict())],
            h.p(id="luck")[f"{self.luck} {random.SystemRandom().random()}"],
            [h.p["filler"] for _ in range(60)],
            self.route == "#/other" and h.p(id="far", data_reveal=True)["far down"],
            [self.dialog(name) for name in self.dialogs],
        ]

    def dialog(self, name):
        return h.dialog(id=f"{name}-dialog", data_close=name != "locked" and "close")[
            h.button(data_tap="inner")["inner"],
            h.input(id=f"{name}-field", data_autofocus=True, data_input="typed"),
        ]
