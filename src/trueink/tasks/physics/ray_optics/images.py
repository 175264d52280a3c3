"""Where the image lies, after a reflection in each numbered mirror in turn."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from trueink.authoring import (
    Letter,
    Operands,
    Reject,
    Rng,
    Shortcut,
    Solution,
    Step,
    Task,
    least,
    only,
    require,
)
from trueink.tasks.physics.ray_optics.content import OBJECT, Bench, place
from trueink.tasks.physics.ray_optics.lattice import SIZES, Lattice, Node, lattice_of
from trueink.tasks.physics.ray_optics.scene import SCENE, Params

LETTERS = ("ABCD", "ABCDE", "ABCDEF", "ABCDEFGH", "ABCDEFGH")
MIRRORS = (1, 2, 3, 5, 7)
# In steps: how far the options lie from the middle of their cluster, and a mirror from all else that is labelled.
_SPREAD, _APART = 1.8, 1.4
_TRIES = 60
# The grid grows no further, as a tag must fit in a cell.
_LAST_GRID_LEVEL = 4


def propose(rng: Rng, params: Params, letter: str) -> tuple[Bench, Operands]:
    """The mirrors suit every option alike. Only then is the object put where the answer's reflections lead back to."""
    lattice = lattice_of(params.shape, SIZES[params.shape][min(params.level, _LAST_GRID_LEVEL) - 1])
    letters = LETTERS[params.level - 1]
    middle = rng.choice(lattice.inner)
    near = [node for node in lattice.inner if lattice.distance(node, middle) <= _SPREAD]
    require(len(near) >= len(letters), "the options have no room")
    options = dict(zip(letters, rng.sample(near, len(letters)), strict=True))
    mirrors: dict[Node, int] = {}
    sources = list(options.values())
    for _ in range(MIRRORS[params.level - 1]):
        mirror, slant = _next_mirror(rng, lattice, sources, mirrors, list(options.values()))
        mirrors[mirror], sources = slant, [lattice.image(node, mirror, slant) for node in sources]
    require(not set(sources) & set(options.values()), "the object could fall on an option")
    require(not set(sources) & set(mirrors), "the object could fall on a mirror")
    tags = {str(number): mirror for number, mirror in enumerate(reversed(mirrors), 1)}
    points = {**options, OBJECT: sources[letters.index(letter)]}
    order = "one" if len(mirrors) == 1 else "several"
    return Bench(lattice.shape, lattice.size, mirrors, tags=tags, points=points), {"order": order}


def _next_mirror(
    rng: Rng, lattice: Lattice, images: Sequence[Node], mirrors: dict[Node, int], options: Sequence[Node]
) -> tuple[Node, int]:
    """One that moves all of the images, keeps them on the grid, and is off the other mirrors' lines."""
    for _ in range(_TRIES):
        mirror, slant = rng.choice(lattice.inner), rng.choice(lattice.headings)
        if (
            all(node != lattice.image(node, mirror, slant) in lattice.inside for node in images)
            and all(lattice.image(other, mirror, slant) != other for other in mirrors)
            and all(lattice.image(mirror, *other) != mirror for other in mirrors.items())
            and all(lattice.distance(mirror, node) >= _APART for node in (*mirrors, *options))
        ):
            return mirror, slant
    raise Reject("no mirror keeps the images on the grid")


def _images(bench: Bench, order: Sequence[str], start: Node | None = None) -> list[Node]:
    """The object, or another start, and its image after each of these mirrors."""
    images = [start or bench.points[OBJECT]]
    for number in order:
        mirror = bench.tags[number]
        images.append(bench.lattice.image(images[-1], mirror, bench.mirrors[mirror]))
    return images


def _options(bench: Bench) -> dict[str, Node]:
    return {letter: node for letter, node in sorted(bench.points.items()) if letter != OBJECT}


def find_image(bench: Bench) -> Solution:
    order, options = sorted(bench.tags), _options(bench)
    images = _images(bench, order)
    answer = only((letter for letter, node in options.items() if node == images[-1]), "point at the image")
    steps = [Step("object", start=place(images[0]))]
    for number, image in zip(order, images[1:], strict=True):
        steps.append(Step("image", number=number, mirror=place(bench.tags[number]), image=place(image)))
    steps.append(Step("lands", letter=answer))
    return Solution(answer, place(images[-1]), steps, options={letter: place(node) for letter, node in options.items()})


def with_the_object_moved(bench: Bench, rng: Rng) -> Iterator[Bench]:
    for option in rng.shuffled(_options(bench).values()):
        source = _images(bench, sorted(bench.tags, reverse=True), option)[-1]
        yield replace(bench, points={**bench.points, OBJECT: source})


def _nearest_after(bench: Bench, order: Sequence[str]) -> set[str]:
    image = _images(bench, order)[-1]
    return least({letter: bench.lattice.distance(node, image) for letter, node in _options(bench).items()})


def _features(bench: Bench) -> dict[str, list[float]]:
    lattice, options = bench.lattice, _options(bench)
    return {
        letter: [
            *lattice.at(node),
            lattice.from_middle(node),
            sum(lattice.distance(node, other) for other in options.values()),
            lattice.distance(node, bench.tags[max(bench.tags)]),
        ]
        for letter, node in options.items()
    }


IMAGE_POSITION_LABEL = Task(
    SCENE,
    "Where is the object's image, after a reflection in each mirror in turn?",
    find_image,
    answer=Letter(levels=LETTERS),
    annotation="point",
    propose=propose,
    edits=with_the_object_moved,
    shortcuts=(
        Shortcut("the point nearest the object", lambda bench: _nearest_after(bench, ())),
        Shortcut("the first mirror left out", lambda bench: _nearest_after(bench, sorted(bench.tags)[1:])),
        Shortcut("the last mirror left out", lambda bench: _nearest_after(bench, sorted(bench.tags)[:-1])),
        Shortcut("only the last mirror", lambda bench: _nearest_after(bench, sorted(bench.tags)[-1:])),
        Shortcut("the mirrors in reverse order", lambda bench: _nearest_after(bench, sorted(bench.tags)[::-1])),
    ),
    features=_features,
)
