"""The scene, and what its tasks share."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Annotated, Any, TypeVar

from trueink.authoring import Axis, Reject, Scene
from trueink.tasks.geometry.angle_relations.content import Content, edits
from trueink.tasks.geometry.deduction import Chain
from trueink.tasks.geometry.drawing import draw
from trueink.tasks.geometry.figure import Figure
from trueink.tasks.geometry.layout import Layout
from trueink.tasks.geometry.reading import read
from trueink.tasks.geometry.styles import FigureParams

T = TypeVar("T")


class Params(FigureParams):
    off_scale: Annotated[
        bool,
        Axis("Whether the angles are drawn a few degrees off their sizes.", (True, False), draw=(True,) * 7 + (False,)),
    ]


SCENE = Scene(
    version=1,
    params=Params,
    draw=lambda content, look: draw(content.figure, look),
    read=read,
    edits=edits,
    shown=lambda content: content.figure,
    contrast={"paper": 1, "flap": 1.15},
)


def first_that_fits(layout: Layout, candidates: Iterable[T], label: Callable[[T], Content]) -> tuple[Content, T]:
    """The first candidate that `label` does not reject, and whose labels all find room."""
    for candidate in candidates:
        with suppress(Reject):
            content = label(candidate)
            layout.arcs(content.figure.labels)
            return content, candidate
    raise Reject("no givens suit the figure and find room")


def marks_in(figure: Figure) -> dict[str, str]:
    """The operand that has the prompt explain just the marks that are there."""
    kinds = ["arrows"] * bool(figure.parallels) + ["squares"] * bool(figure.right_angles)
    return {"marks": "_and_".join(kinds) or "none"}


def identity(figure: Figure, **_: Any) -> Any:
    """Coarse, so that no renaming, turning or stretching passes for a new puzzle."""
    return sorted(map(len, figure.lines)), sorted(figure.givens.values()), len(figure.folds), len(figure.equal_sides)


def findings(chain: Chain) -> dict[str, Any]:
    return {"deductions": [{"angle": angle, "theorem": theorem.kind} for angle, theorem in chain]}
