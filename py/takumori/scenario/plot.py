"""What reveals what in a scenario, and the faults that show in that graph alone."""

from collections.abc import Iterator
from typing import NamedTuple

from takumori.base.text import Param, Text

_NEVER = Text("「{name}」にたどり着く方法がありません。", "“{name}” can never appear.")
_NOWHERE = Text(
    "「{name}」のつながり先が見つかりません。", "“{name}” points at something that does not exist."
)


class PlotPoint(NamedTuple):
    """An item, a quest, a scene: anything that appears, or makes others appear."""

    id: str
    name: Param
    kind: str
    """The game's word for it, from which a screen picks an icon."""
    start: bool = False
    """It appears with no other point's help: at once, or as time passes."""
    note: Param = ""
    needs_all: bool = False
    """It waits for every link that leads to it, not just for one."""


class PlotLink(NamedTuple):
    source: str
    target: str


class PlotWarning(NamedTuple):
    """A warning for whoever prepares the scenario, and the id of the point to mend, if any."""

    text: Text
    about: str = ""


class Branch(NamedTuple):
    point: PlotPoint
    branches: tuple["Branch", ...] = ()
    again: bool = False
    """The point has its own branch elsewhere in the map."""


class Plot(NamedTuple):
    points: tuple[PlotPoint, ...]
    links: tuple[PlotLink, ...]

    def reachable(self) -> set[str]:
        sources: dict[str, list[str]] = {}
        for link in self.links:
            sources.setdefault(link.target, []).append(link.source)
        found = {point.id for point in self.points if point.start}
        while more := {
            point.id
            for point in self.points
            if point.id not in found
            and point.id in sources
            and (all if point.needs_all else any)(source in found for source in sources[point.id])
        }:
            found |= more
        return found

    def warnings(self) -> Iterator[PlotWarning]:
        names, reachable = {point.id: point.name for point in self.points}, self.reachable()
        for point in self.points:
            if point.id not in reachable:
                yield PlotWarning(_NEVER(name=point.name), point.id)
        loose = (
            end
            for a, b in self.links
            for end, other in ((a, b), (b, a))
            if end in names and other not in names
        )
        for end in dict.fromkeys(loose):
            yield PlotWarning(_NOWHERE(name=names[end]), end)

    def tree(self, depth: int = 8) -> list[Branch]:
        """Every point in full once: starting points first, and a chain deeper than `depth` goes on below."""
        points, drawn = {point.id: point for point in self.points}, set()

        def grow(point: PlotPoint, left: int) -> Branch:
            if point.id in drawn or not left:
                return Branch(point, again=True)
            drawn.add(point.id)
            targets = dict.fromkeys(b for a, b in self.links if a == point.id and b in points)
            return Branch(point, tuple(grow(points[target], left - 1) for target in targets))

        targets = {link.target for link in self.links if link.source in points}
        roots = sorted(self.points, key=lambda point: (not point.start, point.id in targets))
        return [grow(point, depth) for point in roots if point.id not in drawn]
