"""The scene, and the parameters that all its tasks have."""

from typing import Annotated

from trueink.authoring import Axis, Scene, Step, TaskParams
from trueink.tasks.puzzles.polyomino_assembly.content import Seen, shown
from trueink.tasks.puzzles.polyomino_assembly.drawing import draw
from trueink.tasks.puzzles.polyomino_assembly.edits import edits
from trueink.tasks.puzzles.polyomino_assembly.layout import ARRANGEMENTS
from trueink.tasks.puzzles.polyomino_assembly.reading import CARD_CELLS, PANEL_CELLS, read

LETTERS = "ABCD"
_LEANS = (0, 0, 0, 16, 36)
_MATERIALS = ("print", "tiles", "blocks", "bricks", "wood")


class Params(TaskParams):
    scene_variant: Annotated[str, Axis("What the cells are made of.", _MATERIALS, look=True)]
    card_arrangement: Annotated[str, Axis("Where the cards stand.", tuple(ARRANGEMENTS), look=True)]
    own_pose: Annotated[
        bool, Axis("Whether the right pieces need no turn.", (False, True), levels=[(False, True), *[False] * 4])
    ]

    @property
    def lean(self) -> int:
        return _LEANS[self.level - 1]


def straightening(seen: Seen) -> list[Step]:
    return [Step("straightened")] if seen.leaning else []


def chosen(letter: str) -> dict[str, object]:
    """The findings of a lettered task that name its card."""
    return {"answer_label": letter, "selected_option_id": f"option-{letter}", "scalar_annotation_checked": True}


SCENE = Scene(
    version=3,
    params=Params,
    draw=draw,
    read=read,
    edits=edits,
    shown=shown,
    # The hole is the bare panel, and shows by the board's edge and shadow, which overlap it.
    overlaps=("board",),
    # A cell lies on its figure's own dark slab, whatever the theme. So the figure is checked, and not each cell.
    contrast=dict.fromkeys(("hole", *PANEL_CELLS, *CARD_CELLS), 1),
)
