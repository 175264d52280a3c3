"""What the panels and the cards hold, and the names of its places."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

from trueink.authoring import Step, require
from trueink.kit.cubes import Cell
from trueink.tasks.puzzles.voxel_cube.stacks import Heights, Tower, is_clear

# A flat view: its columns from the left, each with its squares' tints from the bottom up.
SideView = tuple[tuple[str, ...], ...]


@dataclass(frozen=True)
class Display:
    """One stack, or one before and one after a change. Cards hold either `views` or `pieces`.

    `tints` has those cubes of the stack that show and are not plain. `arrow` is the side that an arrow stands on.
    `tallest` is the height that the layout leaves room for, so that a twin stands where its sample does.
    """

    stacks: tuple[Heights, ...]
    tallest: int = 0
    tints: Mapping[Cell, str] = field(default_factory=dict)
    arrow: str = ""
    views: Mapping[str, SideView] = field(default_factory=dict)
    pieces: Mapping[str, Heights] = field(default_factory=dict)

    @property
    def heights(self) -> Heights:
        return self.stacks[-1]


def shown(display: Display) -> Display:
    require(all(map(is_clear, [*display.stacks, *display.pieces.values()])), "a tower may be hidden")
    return replace(display, tallest=0)


def tops(towers: Iterable[Tower]) -> list[str]:
    """The places of these towers' tops, in the last stack."""
    return [f"top-{x}-{y}" for x, y in towers]


def survey(heights: Heights) -> Step:
    """The step that reads the last stack's heights, from the board upwards."""
    rows = [
        Step("row", number=x + 1, first=tops([(x, 0)])[0], heights=heights[x]) for x in reversed(range(len(heights)))
    ]
    return Step("survey", rows=rows)


def tally(counts: Mapping[Tower, int]) -> Step:
    """The step that adds up what each tower holds."""
    shares = [Step("share", count=count, top=top) for top, count in zip(tops(counts), counts.values(), strict=True)]
    return Step("tally", shares=shares, total=sum(counts.values()))
