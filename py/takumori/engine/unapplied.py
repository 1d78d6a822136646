"""The part of an effect's text that no number stands for, and that the table must apply."""

from takumori.base.text import Catalog, Param, Text
from takumori.engine.character import Character
from takumori.engine.commands import Step


class T(Catalog, prefix="unapplied"):
    told = Text(
        "{who}の「{name}」について、卓で確認すること：{text}",
        "For the table to check, of {who}’s “{name}”: {text}",
    )


def unapplied(text: str, covered: tuple[str, ...]) -> str:
    """`covered` are the sentences that have become numbers. One that is rewritten is no longer among them."""
    for sentence in sorted(covered, key=len, reverse=True):
        text = text.replace(sentence, "", 1)
    return " ".join(text.split())


def tell_unapplied(step: Step, user: Character, name: Param, text: str) -> None:
    if text:
        step.log(T.told, who=user, name=name, text=text, sheet_of=user)
