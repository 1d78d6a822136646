"""What a table does when a copy of one of its PCs arrives."""

from collections.abc import Mapping
from typing import Any, ClassVar

from takumori.base.kinds import entry_kind, field_kinds
from takumori.base.records import record, replace
from takumori.base.text import Catalog, Text
from takumori.campaign.recording import without_outside_changes
from takumori.copies.finding import copy_at
from takumori.copies.meeting import Answer, Meeting
from takumori.engine.commands import AnyCommand, Step
from takumori.engine.edits import kind_at
from takumori.engine.features import Feature
from takumori.engine.roster import RemoveCharacter
from takumori.engine.world import W

UNANSWERED = Text("あと{n}件、どちらを残すか選んでください。", "Choose what to keep. Still open: {n}.")


class T(Catalog, prefix="copies"):
    met = Text("{who}のシートの変更を確認した。", "The changes to {who}’s sheet were settled.")
    merged = Text("{who}の重複したシートを1つにまとめた。", "{who}’s two sheets were merged.")
    waiting = Text("{who}のシートが届いた。確認が必要。", "A copy of {who} arrived, with questions.")


@record
class MeetCopy(AnyCommand, wire_name="copies.MeetCopy"):
    """Merge a copy into a PC. If it is a `double` at this table, that one goes, and leaves its handouts."""

    while_paused: ClassVar[bool] = True
    between_scenarios: ClassVar[bool] = True

    who: str
    copy: Any
    answers: tuple[Answer, ...] = ()
    double: str = ""

    @classmethod
    def kind_of(cls, field: str, earlier: Mapping[str, Any], state: W) -> Any:
        return entry_kind(kind_at(state, ("characters",))) if field == "copy" else field_kinds(cls)[field]

    def refusal(self, state: W) -> Text | None:
        questions = {each.path for each in Meeting(state.get(self.who), self.copy).questions}
        unanswered = questions - {each.path for each in self.answers}
        return UNANSWERED(n=len(unanswered)) if unanswered else None

    def run(self, state: W, step: Step) -> W:
        old = state.get(self.who)
        new = Meeting(old, self.copy).merged({each.path: each.choice for each in self.answers})
        if self.double:
            deals = (replace(each, to=self.who) if each.to == self.double else each for each in state.deals)
            fullest = {(each.handout, each.to): each for each in sorted(deals, key=lambda each: each.secret)}
            state = RemoveCharacter(self.double).run(replace(state, deals=tuple(fullest.values())), step)
        step.log(T.merged if self.double else T.met, who=old, sheet_of=old)
        arrivals = tuple(each for each in state.arrivals if not new.lineage.covers(each.lineage))
        state = replace(state, arrivals=arrivals).put(replace(new, history=self.copy.history))
        return without_outside_changes(state, old)


@record
class HoldCopy(AnyCommand):
    """Take what is undisputed, and keep the copy until its questions are answered, in place of an older one."""

    while_paused: ClassVar[bool] = True
    between_scenarios: ClassVar[bool] = True

    copy: Any

    def run(self, state: W, step: Step) -> W:
        if any(each.lineage.covers(self.copy.lineage) for each in state.arrivals):
            return state
        own = copy_at(state, self.copy)
        step.log(T.waiting, who=own, sheet_of=own)
        new, lineage = Meeting(own, self.copy).undisputed(), self.copy.lineage
        # What has been taken is news no longer, and may be changed again here without a question.
        stamps = tuple(each for each in lineage.stamps if each not in new.lineage.stamps)
        held = replace(self.copy, history=(), lineage=replace(lineage, stamps=stamps))
        arrivals = (*(each for each in state.arrivals if not lineage.covers(each.lineage)), held)
        state = replace(state, arrivals=arrivals).put(replace(new, history=self.copy.history))
        return without_outside_changes(state, own)


FEATURE = Feature[Any](commands=(MeetCopy,))
