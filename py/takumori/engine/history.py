"""What a table remembers of its scenarios. The state holds only an index; the rest is in the table's archive."""

import re
from collections.abc import Container

from takumori.base.records import per_record, record, replace
from takumori.base.text import Param, Text, render
from takumori.engine.events import EVERYONE, GM, Audience, Viewer, may_know

SOMEBODY = Text("ある人物", "Somebody")
_MENTION = re.compile("⟦([^:⟦⟧]+):([^⟦⟧]*)⟧")


def mention(who: str, name: str) -> str:
    """A PC's name in a story, marked so that it can be withheld once that PC is hidden."""
    return f"⟦{who}:{name}⟧"


@record("annals.Said")
class FixedText:
    """Words that are fixed in both languages, so that they outlive whatever they were made from."""

    ja: str = ""
    en: str = ""
    """Blank where it is the same."""

    @classmethod
    def of(cls, words: Param) -> "FixedText":
        ja, en = render(words, "ja"), render(words, "en")
        return cls(ja, "" if en == ja else en)

    @property
    def text(self) -> Text:
        return Text(self.ja, self.en or self.ja)

    def without(self, hidden: Container[str]) -> "FixedText":
        """In plain words, in which those who are `hidden` have no name."""

        def plain(words: str, somebody: str) -> str:
            return _MENTION.sub(lambda found: somebody if found[1] in hidden else found[2], words)

        return FixedText.of(Text(plain(self.text.ja, SOMEBODY.ja), plain(self.text.en, SOMEBODY.en)))


@record("annals.Figure")
class SheetFigure:
    """A number on a sheet, or something that is there or not."""

    label: FixedText
    amount: int = 1
    usual: int | None = None
    """What it is on a sheet that does not list it. None for a thing, which is then absent."""


@record("annals.Change")
class SheetChange:
    label: FixedText
    old: int | None = None
    new: int | None = None


@record("annals.Role")
class PlayedRole:
    """One PC's part in a scenario. All players could read it off the sheet."""

    who: str = ""
    name: FixedText = FixedText()
    player: str = ""
    changes: tuple[SheetChange, ...] = ()
    fate: FixedText | None = None


@record("annals.Leaf")
class KeptHandout:
    """A paper from somebody's folder."""

    section: FixedText = FixedText()
    title: FixedText = FixedText()
    text: FixedText = FixedText()
    secret: FixedText = FixedText()
    readers: Audience = EVERYONE


@record("annals.Tale")
class PlayRecord:
    """A scenario as it was played. Only its handouts hold secrets."""

    words: str = ""
    """The GM's, for everyone."""
    story: tuple[FixedText, ...] = ()
    roles: tuple[PlayedRole, ...] = ()
    leaves: tuple[KeptHandout, ...] = ()
    """The handouts that were in any folder."""
    exact: bool = False
    """Its story has `mention`s, and what is for everyone was meant so. Otherwise see table/old_play_records.py."""

    def seen_by(self, viewer: Viewer, hidden: Container[str]) -> "PlayRecord":
        """A player learns nothing of who else read a handout."""
        story = tuple(line.without(() if viewer == GM else hidden) for line in self.story)
        if viewer == GM:
            return replace(self, story=story)
        own = (handout for handout in self.leaves if may_know(viewer, handout.readers))
        return replace(
            self,
            story=story,
            roles=tuple(role for role in self.roles if role.who not in hidden),
            leaves=tuple(replace(handout, readers=handout.readers and (viewer,)) for handout in own),
        )


@record("annals.Memoir")
class HistoryEntry:
    """A line of one character's history. It holds nothing that was learnt, so it may go to any table."""

    name: str = ""
    time: int = 0
    companions: tuple[FixedText, ...] = ()
    changes: tuple[SheetChange, ...] = ()
    fate: FixedText | None = None


@record("annals.Episode")
class PastScenario:
    """A past scenario in the index."""

    name: str = ""
    time: int = 0
    key: str = ""
    """Of its play record in the archive."""
    untold: bool = False
    """Players were never shown its name."""
    tale: PlayRecord | None = None
    """Its record, only on its way from a command to the archive."""


@record("annals.Mark")
class StartingSheet:
    """A sheet as the present scenario found it."""

    who: str
    figures: tuple[SheetFigure, ...] = ()


@record("annals.Brought")
class BroughtHistory:
    """Where the archive has the history that a character came with."""

    who: str
    key: str


@record("history.Granted")
class Granted:
    """A reward that a PC was given from the scenario's text, so that the ending does not give it again unseen."""

    who: str
    what: str
    heading: str
    lead: str


@record("annals.Campaign")
class Campaign:
    past: tuple[PastScenario, ...] = ()
    brought: tuple[BroughtHistory, ...] = ()
    marks: tuple[StartingSheet, ...] = ()
    """What each PC's changes are counted from."""
    ended: bool = False
    """The scenario that is on the table is among the past ones already."""
    begun: bool = False
    """There has been play since the last one was loaded or ended."""
    granted: tuple[Granted, ...] = ()

    @property
    def archived(self) -> list[str]:
        return [*(each.key for each in self.past), *(each.key for each in self.brought)]


@per_record
def public_index(campaign: Campaign) -> Campaign:
    """Without the keys, which count the actions that players did not see."""
    past = (PastScenario("" if each.untold else each.name, each.time) for each in campaign.past)
    return Campaign(tuple(past), ended=campaign.ended)
