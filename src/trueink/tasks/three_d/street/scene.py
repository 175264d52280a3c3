"""The street as a scene."""

from typing import Any

from trueink.authoring import Scene
from trueink.kit.cards import LETTERS
from trueink.records.annotation import rounded
from trueink.tasks.three_d.street.casting import moves
from trueink.tasks.three_d.street.content import Street, shown
from trueink.tasks.three_d.street.drawing import card_slots, draw
from trueink.tasks.three_d.street.plan import ARMS, VIEW, StreetParams, floor
from trueink.tasks.three_d.street.reading import TOLERANCES, read

_HALF_A_CARDS_EDGE = 0.75


def notes(street: Street) -> dict[str, Any]:
    camera, slots = street.camera, card_slots(street)
    missing = [name for arm, name in enumerate(ARMS) if arm not in street.arms]
    return {
        "intersection_layout": f"t_missing_{missing[0]}" if missing else "four_way",
        "intersection_center": {"ground": [0.0, 0.0], "pixel": rounded(camera.project((0, 0)))},
        "camera_pose": {
            "eye": rounded(camera.eye),
            "target": rounded((*camera.target, 0)),
            "yaw_deg": camera.yaw,
            "pitch_deg": camera.pitch,
        },
        "projection_frame": {"focal_px": camera.focal, "center_px": rounded(camera.centre), "view_px": rounded(VIEW)},
        "full_bleed_floor_bounds": rounded(floor(camera)),
        "option_bboxes": {k: rounded(slot.grown(_HALF_A_CARDS_EDGE)) for k, slot in zip(LETTERS, slots, strict=False)},
    }


SCENE = Scene(
    version=3,
    params=StreetParams,
    draw=draw,
    read=read,
    edits=moves,
    shown=shown,
    tolerances=TOLERANCES,
    notes=notes,
    noted_looks=("scene_variant",),
    overlaps=("arrow",),
    # The first three are geometry. A card's words have checks of their own.
    contrast={"junction": 1, "kerb": 1, "footprint": 1, "option": 1},
)
