"""Makes terrain: a random surface with even slopes, its contours, and the gaps for their labels."""

import math
from collections.abc import Sequence
from functools import cache
from itertools import compress, pairwise
from typing import NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

from trueink.authoring import LARGE, SMALL, TALL, Rng, require
from trueink.kit.placement import uniforms
from trueink.picture import Box
from trueink.picture.outline import Array
from trueink.tasks.charts.contour_map.content import frame_on
from trueink.tasks.charts.contour_map.terrain import Contour, Terrain, Vertices, depths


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
    lines = traced(heights, frame)
    lines = list(compress(lines, _are_plain([points for _, points in lines], frame)))
    vertices, numbers = Vertices.of([points for _, points in lines]), [(base + n) * interval for n, _ in lines]
    row = np.rint((vertices.y - frame.y0) * ((rows - 1) / frame.height)).astype(int)
    column = np.rint((vertices.x - frame.x0) * ((columns - 1) / frame.width)).astype(int)
    gaps = gap * steepness.max() / np.maximum(steepness.take(row * columns + column), 1e-12)
    _require_no_pinch(vertices, np.flatnonzero(gaps > 1.5 * gap))
    cuts, contours = _label_gaps(rng, vertices, numbers, frame, labels, gaps), []
    for line, (_, points) in enumerate(lines):
        if line in cuts:
            first, last = cuts[line]
            contours.append(Contour.through(np.delete(points, np.s_[first + 1 : last], axis=0), numbers[line], first))
        else:
            contours.append(Contour.through(points, numbers[line]))
    return Terrain(frame, interval, rng.choice(("m", "m", "ft")), tuple(sorted(contours, key=lambda each: each.xy)))


@cache
def _filters(wavelength: float) -> tuple[Array, NDArray[np.complex128], NDArray[np.complex128]]:
    """By frequency: the size of the noise, what turns heights into slopes, and what turns slopes into heights."""
    rows, columns = _GRID[0] // 2, _GRID[1] // 2
    down, across = np.fft.fftfreq(rows, 2 * _CELL_PX)[:, None], np.fft.rfftfreq(columns, 2 * _CELL_PX)
    waves = np.array(np.broadcast_arrays(down, across)) * wavelength
    squares = (waves**2).sum(axis=0)
    squares[0, 0] = np.inf
    return np.exp(-squares / 1.5) / (squares + 0.5) ** 0.6, 1j * waves, -1j * waves / squares * np.exp(-squares / 14)


def surface(rng: Rng, wavelength: float) -> Array:
    """Smooth noise whose slopes are then evened out, as erosion does. It is made on a grid of half the fineness."""
    envelope, to_slopes, to_heights = _filters(wavelength)
    size, phase = uniforms(rng, 2, *envelope.shape)
    spectrum = np.sqrt(-np.log(size)) * envelope * np.exp(1j * math.tau * phase)
    for _ in range(2):
        slopes = np.fft.irfft2(to_slopes * spectrum)
        steepness = (slopes**2).sum(axis=0)
        spectrum = (to_heights * np.fft.rfft2(slopes / np.sqrt(steepness + 0.1 * steepness.mean()))).sum(axis=0)
    middle = len(spectrum) // 2
    return np.fft.irfft2(np.concatenate([spectrum[:middle], np.zeros_like(spectrum), spectrum[middle:]]), _GRID)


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
    tracer, found = contour_generator(x, y, heights, line_type="ChunkCombinedOffset"), []
    for height in range(math.ceil(heights.min()), math.ceil(heights.max())):
        (exact,), (offsets,) = cast("tuple[list[Array | None], list[Array]]", tracer.lines(height))
        if exact is not None:
            points = np.rint(exact * 10) / 10
            found += [(height, points[start:end]) for start, end in pairwise(offsets.tolist())]
    return found


def _are_plain(lines: Sequence[Array], frame: Box) -> NDArray[np.bool_]:
    """A speck of a ring, or a sliver at the edge, has no room for a tick. Neither can hold another line."""
    x, y, owner, joined = Vertices.of(lines)
    firsts = owner.searchsorted(range(len(lines)))
    lasts = np.append(firsts[1:], len(x)) - 1
    across, down = np.diff(x) * joined, np.diff(y) * joined
    twice_the_area = np.add.reduceat(x[:-1] * down - y[:-1] * across, firsts)
    wide = np.abs(twice_the_area) > _LEAST_RING_RADIUS * np.add.reduceat(np.sqrt(across**2 + down**2), firsts)
    deep = np.maximum.reduceat(depths(np.array([x, y]).T, frame), firsts) > _LEAST_DEPTH
    return np.where((x[firsts] == x[lasts]) & (y[firsts] == y[lasts]), wide | (lasts - firsts >= 50), deep)


def _require_no_pinch(vertices: Vertices, suspects: NDArray[np.intp]) -> None:
    """Only on level ground can a line come near another, or near a distant part of itself. `suspects` lie on it."""
    from scipy.spatial import KDTree

    x, y, owner, _ = vertices
    tree = KDTree(np.column_stack([x[suspects], y[suspects]]), balanced_tree=False, compact_nodes=False)
    one, other = suspects[tree.query_pairs(_PINCH_PX, output_type="ndarray").T]
    apart = np.minimum(other - one, np.bincount(owner)[owner[one]] - (other - one))
    require(((owner[one] == owner[other]) & (apart < 8)).all(), "two lines all but touch")


def _label_gaps(
    rng: Rng, vertices: Vertices, heights: Sequence[int], frame: Box, count: int, gaps: Array
) -> dict[int, tuple[int, int]]:
    """By line, the two of its vertices between which its label stands.

    Labels go on lines of different heights, where these run straight and the next keep their distance. `gaps` has the
    distance between lines at each vertex.
    """
    x, y, owner, _ = vertices
    sizes, reached = np.bincount(owner), np.concatenate([[0], np.sqrt(np.diff(x) ** 2 + np.diff(y) ** 2).cumsum()])
    firsts = np.arange(4, len(x) - 30, 2)
    firsts = firsts[(gaps[firsts + 4] > 13) & (sizes[owner[firsts]] >= 50)]
    lasts = reached.searchsorted(reached[firsts] + _LABEL_GAP_PX).clip(0, len(x) - 5)
    across, down = np.abs(x[lasts] - x[firsts]), np.abs(y[lasts] - y[firsts])
    chords, middles = np.hypot(across, down), np.column_stack([x[firsts] + x[lasts], y[firsts] + y[lasts]]) / 2
    fit = (owner[firsts - 4] == owner[lasts + 4]) & (chords > 0.98 * (reached[lasts] - reached[firsts]))
    fit &= depths(middles, frame) > 30
    fit &= gaps[(firsts + lasts) // 2] > 13 + 14 * np.minimum(across, down) / 50
    placed: dict[int, list[float]] = {}
    cuts, fitting = {}, np.flatnonzero(fit)
    for index in fitting[uniforms(rng, len(fitting)).argsort(kind="stable")].tolist():
        line, middle = int(owner[firsts[index]]), middles[index].tolist()
        if heights[line] in placed or any(math.dist(middle, other) < 90 for other in placed.values()):
            continue
        width, height = np.array([[across[index], down[index]], [down[index], across[index]]]) @ _LABEL / chords[index]
        under = (np.abs(x - middle[0]) < width / 2 + 1) & (np.abs(y - middle[1]) < height / 2 + 1)
        first, last = (int(end[index] - owner.searchsorted(line)) for end in (firsts, lasts))
        if (np.abs(np.flatnonzero(under) - (firsts[index] + lasts[index]) / 2) <= (last - first) / 2 + 1).all():
            cuts[line], placed[heights[line]] = (first, last), middle
            if len(placed) == count:
                break
    require(len(placed) >= 2, "there is no room for labels")
    return cuts
