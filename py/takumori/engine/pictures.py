"""A state holds a picture only by name: the SHA-256 of its bytes, in a field called `picture`."""

from typing import Any, ClassVar

from takumori.base.fields import PICTURE_NAME
from takumori.base.records import record
from takumori.base.text import Catalog, Text
from takumori.engine.commands import AnyCommand, Step
from takumori.engine.edits import Edit, Path, read
from takumori.engine.events import Viewer
from takumori.engine.features import Feature
from takumori.engine.world import W

_NO_NAME = Text("画像の指定が正しくありません。", "That is not a picture’s name.")


class T(Catalog, prefix="pictures"):
    picture = Text("画像", "Picture")


@record
class SetPicture(AnyCommand, wire_name="takumori.engine.pictures.SetPicture"):
    """On the character or handout at `path`; a blank removes it. The log never holds the name."""

    while_paused: ClassVar[bool] = True
    is_edit: ClassVar[bool] = True

    path: Path
    picture: str

    def open_to(self, state: W, viewer: Viewer) -> bool:
        match self.path:
            case ("characters", str(who)):
                return state.plays(viewer, who)
        return False

    def stale_if_changed(self, view: W) -> object:
        """Whatever has happened meanwhile, the choice stands."""
        return None

    def refusal(self, state: W) -> Text | None:
        read(state, (*self.path, "picture"))
        return _NO_NAME if self.picture and not PICTURE_NAME.fullmatch(self.picture) else None

    def run(self, state: W, step: Step) -> W:
        return Edit((*self.path, "picture"), self.picture, T.picture).run(state, step)


FEATURE = Feature[Any](commands=(SetPicture,))
