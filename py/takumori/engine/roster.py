"""Commands that add, copy, hide and remove characters, and change their resources."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import count, product
from string import ascii_uppercase
from typing import Any

from takumori.base.kinds import entry_kind
from takumori.base.records import record, replace
from takumori.base.text import Catalog, Text
from takumori.engine.character import Character, Resource
from takumori.engine.commands import AnyCommand, ForCharacter, Step
from takumori.engine.edits import kind_at
from takumori.engine.events import EVERYONE, GM_ONLY, Contribution
from takumori.engine.features import Feature
from takumori.engine.names import unlettered
from takumori.engine.world import W, required

CHARACTER_LIMIT = 200
RESOURCE_LIMIT = 999_999_999

_CROWDED = Text("キャラクターは{limit}人までです。", "A table holds at most {limit} characters.")
_AT_THE_LIMIT = Text("これ以上は増減できません。", "It is at its limit.")


class T(Catalog, prefix="roster"):
    added = Text("{who}が加わった。", "{who} joined the table.")
    added_unnamed = Text("新しいキャラクターが加わった。", "A new character joined the table.")
    updated = Text("{who}のシートを更新した。", "{who}’s sheet was updated.")
    removed = Text("{who}を削除した。", "{who} was deleted.")
    hid = Text("{who}を伏せた。", "{who} is now hidden.")
    revealed = Text("{who}が姿を現した。", "{who} appeared.")
    listed = Text("{who}をエネミー一覧に保存した。", "{who} was saved to the enemy list.")
    resource = Text("{who}の{resource}：{old} → {new}", "{who}’s {resource}: {old} → {new}")


def _free_names(state: W, stem: str) -> Iterator[str]:
    taken = {character.name for character in state.characters}
    letters = ("".join(each) for size in count(1) for each in product(ascii_uppercase, repeat=size))
    return (name for letter in letters if (name := f"{stem} {letter}") not in taken)


def _ahead_of_the_hidden(state: W, character: Character) -> tuple[W, Character]:
    """One who comes into sight trades letters with an earlier hidden copy, which a gap would betray."""
    stem = unlettered(character.name)
    if character.hidden or character.is_pc or stem == character.name:
        return state, character
    copies = (
        c for c in state.characters if c.hidden and not c.is_pc and unlettered(c.name) == stem != c.name
    )
    first = min((character, *copies), key=lambda c: (len(c.name), c.name))
    if first is character:
        return state, character
    return state.put(replace(first, name=character.name)), replace(character, name=first.name)


def _crowded(state: W, more: int) -> Text | None:
    return _CROWDED(limit=CHARACTER_LIMIT) if len(state.characters) + more > CHARACTER_LIMIT else None


def _enrol(state: W, step: Step, characters: list[Character], *, joins: bool) -> W:
    for at, character in enumerate(characters):
        state, characters[at] = _ahead_of_the_hidden(state, character)
    state = state.enrol(*characters)
    added = state.characters[-len(characters) :]
    if joins and state.fight:
        fighters = (*state.fight.fighters, *(character.id for character in added))
        state = replace(state, fight=replace(state.fight, fighters=fighters))
    # Preparation is the GM's alone: players hear only of a new PC, or of somebody who walks into a fight.
    audience = EVERYONE if added[0].is_pc or (joins and state.fight) else GM_ONLY
    # A sheet is named after it is made, and the log keeps the name of the moment.
    text = T.added if added[0].name or len(added) > 1 else T.added_unnamed
    step.log(text, who=added, audience=audience, minor=added[0].is_pc)
    return state


@record
class AddCharacter(AnyCommand, wire_name="takumori.engine.roster.AddCharacter"):
    """Several copies are lettered A, B, C. An NPC joins a fight that is under way."""

    character: Any
    copies: int = 1

    @classmethod
    def kind_of(cls, field: str, earlier: Mapping[str, Any], state: W) -> Any:
        return entry_kind(kind_at(state, ("characters",))) if field == "character" else int

    def refusal(self, state: W) -> Text | None:
        return _crowded(state, self.copies)

    def run(self, state: W, step: Step) -> W:
        name = self.character.name
        characters = [self.character]
        # A visible newcomer's name must not betray a hidden namesake.
        rivals = (c for c in state.characters if self.character.hidden or not c.hidden)
        repeated = not self.character.is_pc and any(c.name in (name, f"{name} A") for c in rivals)
        if name and (self.copies > 1 or repeated):
            names = _free_names(state, name)
            characters = [replace(self.character, name=next(names)) for _ in range(self.copies)]
        return _enrol(
            state, step, characters * (self.copies // len(characters)), joins=not self.character.is_pc
        )


@record
class CopyCharacter(AnyCommand, wire_name="takumori.engine.roster.CopyCharacter"):
    who: str

    def refusal(self, state: W) -> Text | None:
        return _crowded(state, 1)

    def run(self, state: W, step: Step) -> W:
        original = state.get(self.who)
        stem = unlettered(original.name)
        names = _free_names(state, stem)
        if stem == original.name and not original.is_pc:
            state = state.put(replace(original, name=next(names).strip()))
        joins = state.fight is not None and self.who in state.fight.fighters
        return _enrol(state, step, [replace(original.fresh(), name=next(names).strip())], joins=joins)


@record
class RemoveCharacter(AnyCommand, wire_name="takumori.engine.roster.RemoveCharacter"):
    """A game's `after_command` hooks drop whatever else pointed at the character."""

    who: str

    def run(self, state: W, step: Step) -> W:
        step.log(T.removed, who=state.get(self.who))
        state = replace(state, characters=tuple(c for c in state.characters if c.id != self.who))
        return replace(state, fight=state.fight and state.fight.without(self.who))


@record
class SetHidden(AnyCommand, wire_name="takumori.engine.roster.SetHidden"):
    who: str
    hidden: bool

    def run(self, state: W, step: Step) -> W:
        state, character = _ahead_of_the_hidden(state, replace(state.get(self.who), hidden=self.hidden))
        step.log(T.hid if self.hidden else T.revealed, who=character)
        return state.put(character)


@record
class KeepEnemy(AnyCommand, wire_name="takumori.engine.roster.KeepEnemy"):
    """Save a character to the enemy list, in place of any namesake."""

    who: str

    def run(self, state: W, step: Step) -> W:
        character = state.get(self.who)
        kept = replace(character.fresh(), id="", name=unlettered(character.name), origin="")
        step.log(T.listed, who=kept.title, audience=GM_ONLY)
        return replace(state, enemy_list=(*(e for e in state.enemy_list if e.name != kept.name), kept))


def resource_of(character: Character, field: str) -> Resource:
    return required(resource for resource in character.resources() if resource.field == field)


def _within_limits(resource: Resource, value: int) -> int:
    ceiling = RESOURCE_LIMIT if resource.maximum is None else max(resource.maximum, resource.value)
    return max(min(resource.minimum, resource.value), min(value, ceiling))


def set_resource(
    state: W, step: Step, who: str, field: str, value: int, *, minor: bool = False, by_hand: bool = False
) -> W:
    """Set a resource, within its limits, and log the change for those who may read the sheet."""
    character = state.get(who)
    old = resource_of(character, field)
    new = _within_limits(old, value)
    if new == old.value:
        return state
    step.log(
        T.resource, who=character, resource=old.label, old=old.value, new=new, sheet_of=character, minor=minor
    )
    return state.put((character.with_correction if by_hand else character.with_resource)(field, new))


def log_damage(
    step: Step,
    texts: tuple[Text, Text],
    who: Character,
    amount: int,
    hp: tuple[int, int],
    parts: Iterable[Contribution] = (),
) -> None:
    """The first text tells of HP before and after. Whoever may not read the sheet is told the second."""
    (text, brief), (old, new) = texts, hp
    step.log(text, who=who, amount=amount, old=old, new=new, parts=parts, sheet_of=who, otherwise=brief)


@record
class SetResource(ForCharacter[Any], wire_name="takumori.engine.roster.SetResource"):
    """Bookkeeping by hand. Damage that has consequences is each game's own command."""

    field: str
    value: int
    gained: bool = False
    """It is a recovery, and so does not take back a loss that was entered by hand."""

    def stale_if_changed(self, view: W) -> object:
        return view.find(self.who)

    def refusal(self, state: W) -> Text | None:
        resource = resource_of(state.get(self.who), self.field)
        return _AT_THE_LIMIT if _within_limits(resource, self.value) == resource.value else None

    def run(self, state: W, step: Step) -> W:
        return set_resource(
            state, step, self.who, self.field, self.value, minor=True, by_hand=not self.gained
        )


@record
class ImportCharacters(AnyCommand, wire_name="takumori.engine.roster.TakeIn"):
    """Add several characters, and update those that have an id, as one action."""

    characters: tuple[Any, ...]

    @classmethod
    def kind_of(cls, field: str, earlier: Mapping[str, Any], state: W) -> Any:
        return kind_at(state, ("characters",))

    def refusal(self, state: W) -> Text | None:
        return _crowded(state, sum(not character.id for character in self.characters))

    def run(self, state: W, step: Step) -> W:
        for character in self.characters:
            if character.id:
                step.log(T.updated, who=state.get(character.id), sheet_of=character)
                state = state.put(character)
            else:
                state = _enrol(state, step, [character], joins=False)
        return state


FEATURE = Feature[Any](
    commands=(
        AddCharacter,
        CopyCharacter,
        RemoveCharacter,
        SetHidden,
        KeepEnemy,
        SetResource,
        ImportCharacters,
    )
)
