"""Dealing the book's handouts, and the folder in which a player keeps all that they were given."""

from typing import Any, ClassVar, Literal, TypeAlias

from takumori.base.records import per_record, record, replace
from takumori.base.text import Catalog, Text
from takumori.engine.book import Deal, Handout, topic_of
from takumori.engine.commands import AnyCommand, Step
from takumori.engine.events import EVERYONE, GM_ONLY, PLAYERS, Event, Viewer
from takumori.engine.features import Feature
from takumori.engine.world import W, World, required
from takumori.scenario.book_rules import HANDOUTS, Paper, book_rules

Share: TypeAlias = Literal["none", "public", "both"]

_AS_IT_IS = Text("すでに渡したか、回収したあとです。", "It has been given or taken back already.")
_ONLY_PCS = Text("ハンドアウトを渡せるのはPCだけです。", "Only a PC can be given a handout.")


class T(Catalog, prefix="handout"):
    dealt = Text("{who}に「{name}」を渡した。", "{who} was given “{name}”.")
    shown = Text("「{name}」を全員に公開した。", "“{name}” was shown to all.")
    told = Text("{who}に「{name}」を秘密も含めて渡した。", "{who} was given “{name}” with its secret.")
    bared = Text("「{name}」を秘密も含めて全員に公開した。", "“{name}” was shown to all with its secret.")
    taken = Text("「{name}」を{who}から回収した。", "“{name}” was taken back from {who}.")
    covered = Text(
        "「{name}」の秘密を{who}から回収した。", "The secret of “{name}” was taken back from {who}."
    )
    everyone = Text("全員", "everyone")


def share_of(state: World[Any], handout: str, to: str) -> Share:
    for deal in state.deals:
        if (deal.handout, deal.to) == (handout, to):
            return "both" if deal.secret else "public"
    return "none"


@record
class DealHandout(AnyCommand, wire_name="takumori.engine.handouts.DealHandout"):
    """Sets how much of a handout one PC, or everyone, holds. What is taken back leaves their log too."""

    while_paused: ClassVar[bool] = True

    handout: str
    to: str
    share: Share

    def _paper(self, state: W) -> Handout:
        return required(each for each in state.dealable.handouts if each.id == self.handout)

    def refusal(self, state: W) -> Text | None:
        self._paper(state)
        if self.to != PLAYERS and self.share != "none" and not state.get(self.to).is_pc:
            return _ONLY_PCS
        return _AS_IT_IS if share_of(state, self.handout, self.to) == self.share else None

    def run(self, state: W, step: Step) -> W:
        handout = self._paper(state)
        pc, both = None if self.to == PLAYERS else state.get(self.to), self.share == "both"
        if self.share == "none" or share_of(state, self.handout, self.to) == "both":
            text = T.taken if self.share == "none" else T.covered
            step.log(text, name=handout.title, who=pc or T.everyone, audience=GM_ONLY)
        else:
            with step.about(topic_of(handout.id, secret=both)):
                if pc:
                    step.log(T.told if both else T.dealt, who=pc, name=handout.title, audience=(pc.id,))
                else:
                    step.log(T.bared if both else T.shown, name=handout.title, audience=EVERYONE)
        others = [deal for deal in state.deals if (deal.handout, deal.to) != (self.handout, self.to)]
        new = () if self.share == "none" else (Deal(self.handout, self.to, both, on_purpose=pc is None),)
        return replace(state, deals=(*others, *new))


def dealt_papers(view: World[Any]) -> tuple[Paper, ...]:
    """`view` is a player's own, so nothing here needs to ask what is secret."""
    return tuple(Paper(HANDOUTS, h.title, h.text, h.secret, h.picture) for h in view.dealable.handouts)


@per_record
def folder_of(view: World[Any], viewer: Viewer) -> tuple[Paper, ...]:
    return (*dealt_papers(view), *book_rules(view.game_id).papers(view, viewer))


def paper_told_of(view: World[Any], event: Event) -> Paper | None:
    """The paper whose dealing a player has just heard of. Their events hold no ids, so it goes by its title."""
    if event.text.id not in (T.dealt.id, T.shown.id, T.told.id, T.bared.id):
        return None
    title = dict(event.text.params).get("name")
    named = {
        each.id: paper
        for each, paper in zip(view.dealable.handouts, dealt_papers(view), strict=True)
        if each.title == title
    }
    return next((named[deal.handout] for deal in reversed(view.deals) if deal.handout in named), None)


FEATURE = Feature[Any](commands=(DealHandout,))
