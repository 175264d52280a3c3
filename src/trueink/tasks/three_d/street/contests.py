"""Chooses a camera and a layout in which the nearer object is given away neither by pixels nor by its place."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import islice
from operator import itemgetter

import numpy as np

from trueink.authoring import (
    Rng,
)
from trueink.picture.outline import Array
from trueink.tasks.three_d.camera import Camera
from trueink.tasks.three_d.models import Flags
from trueink.tasks.three_d.street import casting
from trueink.tasks.three_d.street.actors import Actor
from trueink.tasks.three_d.street.casting import Layouts, Role
from trueink.tasks.three_d.street.plan import VIEW, StreetParams

# How many times one might stretch the vertical, above the junction and below it, in place of reading the perspective.
Stretch = tuple[float, float]
UNSTRETCHED = (1, 1)
_LIKELIEST_STRETCHES = ((1.5, 1), (1.5, 1.5), (2, 1.25), (2, 1.5), (2, 2), (2.5, 1.25), (2.5, 1.5), (3, 1.5))
# Each role that must be nearer than others, with those rivals.
Contests = Mapping[int, Sequence[int]]
_CAMERAS_COMPARED, _LAYOUTS_COMPLETED = 2, 6


def _metres(found: Layouts) -> Array:
    """For each layout, how far each role is from the junction."""
    return np.asarray(np.linalg.norm(found.ground, axis=1)[found.rows])


def _upsets(found: Layouts, camera: Camera, contests: Contests, stretches: Sequence[Stretch]) -> Array:
    """For each layout, how often pixels give some contest to a rival, over these stretches, by boxes and by feet."""
    across, down = np.moveaxis(np.stack([found.centres, found.feet]) - camera.project((0, 0)), -1, 0)
    above, below = np.array(stretches).T[..., None, None]
    pixels = np.hypot(across, down * np.where(down < 0, above, below))[..., found.rows]
    upset = np.any([pixels[..., near] > pixels[..., rivals].min(axis=-1) for near, rivals in contests.items()], axis=0)
    return np.asarray(upset.mean(axis=(0, 1)))


def _ranks_by_place(found: Layouts, contests: Contests) -> Array:
    """For each layout and contest, how many rivals stand more central than the nearer object, or lower.

    Central is measured twice: from the middle of the view, and from the middle of the four.
    """
    places = found.centres[found.rows]
    middles = VIEW.centre, places.mean(axis=1, keepdims=True)
    measures = np.stack([*(np.linalg.norm(places - middle, axis=2) for middle in middles), -places[..., 1]], axis=1)
    ranks = [(measures[..., rivals] < measures[..., [near]]).sum(axis=2) for near, rivals in contests.items()]
    return np.stack(ranks, axis=1)


def _merit(found: Layouts, camera: Camera, contests: Contests, level: int, ranks: Array, *, misleads: bool) -> Array:
    """How well each layout suits. Pixels should mislead as aimed, and from level 3 so should stretched ones.

    Nor should the nearer object give itself away by its place, so it aims at `ranks`, or by being very much nearer.
    """
    merit = _upsets(found, camera, contests, [UNSTRETCHED]) * (6 if misleads else -2)
    if level >= 3:
        merit += 16 * _upsets(found, camera, contests, _LIKELIEST_STRETCHES)
    metres, misses = _metres(found), abs(_ranks_by_place(found, contests) - ranks).sum(axis=2)
    for missed, (near, rivals) in zip(misses.T, contests.items(), strict=True):
        merit -= 4 * missed / len(rivals) ** 0.5 + 6 * metres[:, rivals].mean(axis=1) / metres[:, near]
    return merit


def fair_layouts(rng: Rng, roles: Sequence[Role], is_fair: Callable[[Array], Flags], camera: Camera) -> Layouts | None:
    """`is_fair` judges layouts by their roles' distances."""
    found = casting.layouts(rng, camera, roles)
    return found and found.where(is_fair(_metres(found)))


def best_layout(
    rng: Rng,
    params: StreetParams,
    contests: Contests,
    cameras: Iterator[Camera],
    layouts: Callable[[Camera], Layouts | None],
    completed: Callable[[Camera, Layouts, list[Actor]], list[Actor] | None] = lambda _camera, _found, four: four,
) -> tuple[Camera, list[Actor]]:
    """`completed` adds any other actors to a layout's, or gives None if they have no room."""
    misleads = rng.chance(params.misleading_share)
    ranks = np.array([rng.choices(range(len(rivals) + 1), k=3) for rivals in contests.values()])
    # The farthest object can seldom be the more central or the lower of its pair, so that is mostly the aim.
    ranks[1:] = [rng.chance(0.85) for _ in range(3)]

    def best_of_each_camera() -> Iterator[tuple[float, Camera, list[Actor]]]:
        for camera in cameras:
            if (found := layouts(camera)) and len(found.rows):
                merits = _merit(found, camera, contests, params.level, ranks, misleads=misleads)
                for merit, four in islice(found.ranked(merits), _LAYOUTS_COMPLETED):
                    if placed := completed(camera, found, four):
                        yield merit, camera, placed
                        break

    _, camera, placed = max(islice(best_of_each_camera(), _CAMERAS_COMPARED), key=itemgetter(0))
    return camera, placed
