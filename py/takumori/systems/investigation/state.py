"""The state that an edition's own extends."""

from dataclasses import field
from functools import cache
from typing import Any, Self, TypeAlias, TypeVar

from takumori.base.fields import line
from takumori.base.records import record
from takumori.base.text import Text
from takumori.engine.character import Character
from takumori.engine.edits import Path, read, write
from takumori.engine.registry import manifest_of
from takumori.engine.world import C, World
from takumori.systems.investigation.edition import Edition
from takumori.systems.investigation.model import Session
from takumori.systems.investigation.skills import SkillNames

RECOMMENDED = Text("推奨技能", "Recommended skills")


@cache
def _edition_of(game_id: str) -> Edition[Any, Any]:
    edition: Edition[Any, Any] = manifest_of(game_id).parts["investigation"]()
    return edition


@record
class PhaseState(World[C]):
    """An edition adds its `game_id`, and `settings` that meet `PhaseSettings`."""

    session: Session = Session()
    recommended: str = line(RECOMMENDED, keyword=True)
    recommended_by_kp: bool = field(default=False, kw_only=True)
    """Until then, `recommending.py` takes them from the document."""

    @property
    def edition(self) -> Edition[Self, C]:
        return _edition_of(self.game_id)

    @property
    def skills(self) -> SkillNames:
        return self.edition.skills

    @property
    def under_way(self) -> bool:
        return self.session.progress.run is not None

    def edited(self, before: Self, path: Path) -> Self:
        match path:
            case ("session", "scenario", "phases", _, "rounds" | "time" as changed) if self._is_running(
                path[:-1]
            ):
                name = "limit" if changed == "rounds" else changed
                replanned: Self = write(self, ("session", "progress", "run", name), read(self, path))
                return replanned
        return self

    def _is_running(self, phase: Path) -> bool:
        run = self.session.progress.run
        return run is not None and not run.ended and run.phase == read(self, phase).id


State: TypeAlias = PhaseState[Character]
"""As the phase sees any edition's."""
S = TypeVar("S", bound=PhaseState[Any])
