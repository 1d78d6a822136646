"""Play records from before they were `exact`.

No migration can convert them: who reads a secret, and by what name a PC goes, depend on the table as it is now.
"""

import re
from typing import Any

from takumori.base.records import replace
from takumori.engine.events import EVERYONE
from takumori.engine.history import FixedText, PlayRecord, mention
from takumori.engine.names import NamedCharacter, short_names
from takumori.engine.world import World


def made_exact(record: PlayRecord, state: World[Any]) -> PlayRecord:
    """A secret that was down as everyone's stays every PC's, but is not the room's."""
    pcs = tuple(dict.fromkeys((*(role.who for role in record.roles), *(pc.id for pc in state.pcs))))
    handouts = (
        replace(handout, readers=pcs) if handout.secret.ja and handout.readers is EVERYONE else handout
        for handout in record.leaves
    )
    return replace(record, story=_with_mentions(record, state), leaves=tuple(handouts), exact=True)


def _with_mentions(record: PlayRecord, state: World[Any]) -> tuple[FixedText, ...]:
    owners: dict[str, str] = {}
    for role in record.roles:
        for chosen in ("", pc.short_name if (pc := state.find(role.who)) else ""):
            owners |= dict.fromkeys(
                filter(None, short_names(NamedCharacter(role.name.ja, chosen, "pc"))), role.who
            )
    if not owners:
        return record.story
    longest_first = "|".join(map(re.escape, sorted(owners, key=len, reverse=True)))
    names = re.compile(f"(?<![A-Za-z])(?:{longest_first})(?![A-Za-z])")

    def marked(words: str) -> str:
        return names.sub(lambda found: mention(owners[found[0]], found[0]), words)

    return tuple(FixedText(marked(line.ja), marked(line.en)) for line in record.story)
