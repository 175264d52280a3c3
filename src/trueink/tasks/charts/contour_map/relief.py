"""Makes terrain: a random surface with even slopes, its contours, and the gaps for their labels."""

import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from trueink.kit.placement import uniforms
from trueink.picture import Box
from trueink.picture.outline import Array
from trueink.protocol.vocabulary import LARGE, SMALL, TALL, Rng, require
from trueink.tasks.charts.contour_map.content import frame_on
from trueink.tasks.charts.contour_map.terrain import Contour, Terrain, depths, flat


class Level(NamedTuple):
    """In pixels, `wavelength` is about the distance between hills, and `gap` the least between two lines."""

    canvas: Box
    wavelength: int
    gap: float
    labels: int


LEVELS = {
    1: Level(SMALL, 330, 22, 5),
    2: Level(SMALL, 270, 16, 5),
    3: Level(SMALL, 200, 12, 4),
    4: Level(LARGE, 210, 11.5, 3),
    5: Level(LARGE, 185, 10.5, 2),
}
_CELL_PX, _GRID = 7, (128, 160)
# A label's box with its clearance, and the stretch of line that gives way to it.
_LABEL, _LABEL_GAP_PX = (42, 19), 50
_LEAST_RING_RADIUS, _LEAST_DEPTH, _PINCH_PX = 10, 14, 8
# In intervals, how far from any line's height a saddle is put; and in cells, how much ground moves with it.
_SADDLE_MARGIN, _SADDLE_REACH = 0.3, 3.5


def terrain_for(rng: Rng, level: int, *, with_profile: bool = False, roomy: bool = False) -> Terrain:
    """For a task that needs many hills and hollows, a `roomy` map at level 2 or 3 is that of the next level."""
    canvas, wavelength, gap, labels = LEVELS[level + (roomy and level in (2, 3))]
    frame = frame_on(canvas)
    if with_profile and canvas == LARGE:
        frame = frame._replace(x1=frame_on(TALL).x1)
    rows, columns = round(frame.height / _CELL_PX) + 1, round(frame.width / _CELL_PX) + 1
    heights = surface(rng, wavelength)[:rows, :columns]
    down, across = map(np.asarray, np.gradient(heights, _CELL_PX))
    steepness = np.sqrt(down**2 + across**2)
    heights = _off_the_saddles((heights - heights.min()) / (gap * steepness.max()), down, across)
    interval = rng.choice([each for each in (2, 5, 10, 20, 25) if each * (heights.max() + 2) < 990])
    base = rng.randint(1, min(40, int(990 / interval - heights.max())))
    lines = [Contour(flat(xy), (base + n) * interval) for n, xy in traced(heights, frame)]
    kept = tuple(sorted(line for line in lines if _is_plain(line, frame)))
    terrain = Terrain(frame, interval, rng.choice(("m", "m", "ft")), kept)
    x, y, _, _ = terrain.vertices
    cells = ((y - frame.y0) / frame.height * (rows - 1), (x - frame.x0) / frame.width * (columns - 1))
    gaps = gap * steepness.max() / np.maximum(steepness[tuple(np.rint(cells).astype(int))], 1e-12)
    _require_no_pinch(terrain, np.flatnonzero(gaps > 1.5 * gap))
    return _labelled(rng, terrain, labels, gaps)


def surface(rng: Rng, wavelength: float) -> Array:
    """Smooth noise whose slopes are then evened out, as erosion does. It is made on a grid of half the fineness."""
    rows, columns = _GRID[0] // 2, _GRID[1] // 2
    down, across = np.fft.fftfreq(rows, 2 * _CELL_PX)[:, None], np.fft.rfftfreq(columns, 2 * _CELL_PX)
    waves = np.array(np.broadcast_arrays(down, across)) * wavelength
    squares = (waves**2).sum(axis=0)
    squares[0, 0] = np.inf
    size, phase = uniforms(rng, 2, *squares.shape)
    spectrum = np.sqrt(-np.log(size)) * np.exp(1j * math.tau * phase - squares / 1.5) / (squares + 0.5) ** 0.6
    for _ in range(2):
        slopes = np.fft.irfft2(1j * waves * spectrum)
        steepness = (slopes**2).sum(axis=0)
        evened = np.fft.rfft2(slopes / np.sqrt(steepness + 0.1 * steepness.mean()))
        spectrum = (-1j * waves * evened).sum(axis=0) / squares * np.exp(-squares / 14)
    finer = np.concatenate([spectrum[: rows // 2], np.zeros_like(spectrum), spectrum[rows // 2 :]])
    return np.fft.irfft2(finer, _GRID)


def _off_the_saddles(heights: Array, down: Array, across: Array) -> Array:
    """Each saddle is raised or lowered a little, as two lines at its very height would all but touch."""

    def bells(cells: NDArray[np.intp], count: int) -> Array:
        return np.asarray(np.exp(-(((np.arange(count) - cells[:, None] - 0.5) / _SADDLE_REACH) ** 2) / 2))

    # Round a cell with a saddle in it, the direction of the slope makes one whole turn backwards.
    angles = np.arctan2(down.astype(np.float32), across.astype(np.float32))
    along, beside = (np.rint(np.diff(angles, axis=axis) / math.tau) for axis in (1, 0))
    rows, columns = np.nonzero(along[:-1] + beside[:, 1:] - along[1:] - beside[:, :-1] > 0)
    by_row, by_column = bells(rows, heights.shape[0]), bells(columns, heights.shape[1])
    shares = sum(heights[rows + row, columns + column] for row in (0, 1) for column in (0, 1)) / 4 % 1
    nudges = np.clip(shares, _SADDLE_MARGIN, 1 - _SADDLE_MARGIN) - shares
    amounts = np.linalg.solve(by_row[:, rows] * by_column[:, columns] + 0.1 * np.eye(len(rows)), nudges)
    return np.asarray(heights + (by_row.T * amounts) @ by_column)


def traced(heights: Array, frame: Box) -> list[tuple[int, Array]]:
    """The lines of each whole height, with that height."""
    from contourpy import contour_generator

    x, y = np.linspace(frame.x0, frame.x1, heights.shape[1]), np.linspace(frame.y0, frame.y1, heights.shape[0])
    tracer = contour_generator(x, y, heights, line_type="Separate")
    levels = range(math.ceil(heights.min()), math.ceil(heights.max()))
    return [(height, np.rint(np.asarray(line) * 10) / 10) for height in levels for line in tracer.lines(height)]


def _is_plain(contour: Contour, frame: Box) -> bool:
    """A speck of a ring, or a sliver at the edge, has no room for a tick. Neither can hold another line."""
    if contour.closed:
        return len(contour.xy) > 100 or bool(2 * abs(contour.area) > _LEAST_RING_RADIUS * contour.reached[-1])
    x, y = contour.vertex(len(contour.xy) // 4)
    deep = frame.grown(-_LEAST_DEPTH).contains(Box(x, y, x, y))
    return deep or bool(depths(contour.points, frame).max() > _LEAST_DEPTH)


def _require_no_pinch(terrain: Terrain, suspects: NDArray[np.intp]) -> None:
    """Only on level ground can a line come near another, or near a distant part of itself. `suspects` lie on it."""
    from scipy.spatial import KDTree

    x, y, owner, _ = terrain.vertices
    one, other = suspects[KDTree(np.column_stack([x, y])[suspects]).query_pairs(_PINCH_PX, output_type="ndarray").T]
    apart = np.minimum(other - one, np.bincount(owner)[owner[one]] - (other - one))
    require(((owner[one] == owner[other]) & (apart < 8)).all(), "two lines all but touch")


def _labelled(rng: Rng, terrain: Terrain, count: int, gaps: Array) -> Terrain:
    """Labels go on lines of different heights, where these run straight and the next keep their distance.

    `gaps` has the distance between lines at each vertex.
    """
    contours, frame, (x, y, owner, _) = list(terrain.contours), terrain.frame, terrain.vertices
    reached = np.concatenate([[0], np.hypot(np.diff(x), np.diff(y)).cumsum()])
    firsts = np.arange(4, len(x) - 30, 2)
    lasts = reached.searchsorted(reached[firsts] + _LABEL_GAP_PX).clip(0, len(x) - 5)
    across, down = np.abs(x[lasts] - x[firsts]), np.abs(y[lasts] - y[firsts])
    chords, middles = np.hypot(across, down), np.column_stack([x[firsts] + x[lasts], y[firsts] + y[lasts]]) / 2
    fit = (owner[firsts - 4] == owner[lasts + 4]) & (chords > 0.98 * (reached[lasts] - reached[firsts]))
    fit &= depths(middles, frame) > 30
    fit &= gaps[(firsts + lasts) // 2] > 13 + 14 * np.minimum(across, down) / 50
    placed: dict[int, list[float]] = {}
    for index in rng.shuffled(np.flatnonzero(fit).tolist()):
        line, middle = int(owner[firsts[index]]), middles[index].tolist()
        contour = contours[line]
        if contour.height in placed or len(contour.xy) < 100 or any(math.dist(middle, p) < 90 for p in placed.values()):
            continue
        width, height = np.array([[across[index], down[index]], [down[index], across[index]]]) @ _LABEL / chords[index]
        under = (np.abs(x - middle[0]) < width / 2 + 1) & (np.abs(y - middle[1]) < height / 2 + 1)
        first, last = (int(end[index] - owner.searchsorted(line)) for end in (firsts, lasts))
        if (np.abs(np.flatnonzero(under) - (firsts[index] + lasts[index]) / 2) < last - first).all():
            contours[line] = Contour(contour.xy[: 2 * first + 2] + contour.xy[2 * last :], contour.height, first)
            placed[contour.height] = middle
            if len(placed) == count:
                break
    require(len(placed) >= 2, "there is no room for labels")
    return replace(terrain, contours=tuple(sorted(contours)))
