"""Which card has the reference's shape, and how many have its mirror image."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from trueink.authoring import Integer, Operands, Reject, Rng, Shortcut, Solution, Step, Task, most, require
from trueink.tasks.three_d.polycube_rotation import coils, scene
from trueink.tasks.three_d.polycube_rotation.chains import Chain, Shape, built, shape_of
from trueink.tasks.three_d.polycube_rotation.content import REFERENCE, Sheet, description
from trueink.tasks.three_d.polycube_rotation.scene import Params
from trueink.tasks.three_d.polycube_rotation.sight import clear_poses, free_face

CARDS = (5, 5, 8, 11, 18)
MIRRORED = (range(1, 4), range(1, 5), range(1, 5), range(1, 7), range(1, 7))
# For so many cards, the sizes that their groups of like shapes may have. Any group may be the mirror images.
_GROUPS = {
    8: ((4, 3, 1), (4, 2, 1, 1), (3, 2, 2, 1)),
    11: ((6, 2, 2, 1), (6, 3, 1, 1), (5, 3, 2, 1), (5, 4, 1, 1), (4, 3, 2, 1, 1)),
}
# Near misses lie all round the mirror image, so a vote among the cards would mostly find it.
_KEPT_IF_VOTED = {8: 0.7, 11: 0.5}
# Those of a coil at level 5.
_ARMS, _CUBES, _REACH = 9, 19, 12


def propose_same(rng: Rng, params: Params, letter: str) -> tuple[Sheet, Operands]:
    """At level 1 the cards differ in their arms. From level 2 they differ only in their twists."""
    shapes = scene.unlike_shapes(rng) if params.level == 1 else params.family(rng)
    cards = scene.on_cards(rng, params.letters, shapes)
    turns = scene.ABOUT_ONE_AXIS if params.level < 3 else scene.ABOUT_TWO_AXES
    return Sheet(next(clear_poses(rng, cards[letter], turns)), cards, tilt=params.tilt), {}


def _in_groups(rng: Rng, rivals: Sequence[Shape], cards: int, count: int) -> list[Shape]:
    """The cards that are left, when `count` of them are mirror images."""
    sizes = list(rng.choice([sizes for sizes in _GROUPS[cards] if count in sizes]))
    sizes.remove(count)
    return [rival for rival, size in zip(rng.sample(rivals, len(sizes)), sizes, strict=True) for _ in range(size)]


def _voted(shapes: Iterable[Shape]) -> str:
    """Each twist as most of the shapes have it."""
    return "".join(min(most(Counter(twists))) for twists in zip(*(shape.twists for shape in shapes), strict=True))


def _unused_pose(rng: Rng, shape: Shape, used: Sequence[Chain]) -> Chain:
    return next(pose for pose in clear_poses(rng, built(shape)) if pose not in used)


def _is_open(chain: Chain) -> bool:
    """Whether all its cubes but at most one have a face in full view."""
    return sum(free_face(chain, cell) is None for cell in chain) <= 1


def _among_coils(rng: Rng, params: Params, count: int) -> Sheet:
    """Three coils in a row, a twist apart, are each on some cards. The rest are a twist from one, or true copies.

    Any of the three may be the mirror image, and the cards alone do not tell which.
    """
    middle = coils.coil(rng, _ARMS, _CUBES, _REACH)
    last = len(middle.twists) - 1
    beside = [shape for shape in coils.near_misses(middle, _REACH) if shape.twists[last] == middle.twists[last]]
    require(len(beside) >= 3, "few of its twists can change")
    hubs = rng.shuffled([middle, *rng.sample(beside, 2)])
    # These keep a solver from stopping short of the end.
    ends = [coils.flipped(hub, last) for hub in hubs]
    require(all(coils.is_snug(end, _REACH) for end in ends), "its last twist cannot change")
    sizes = [count, *rng.choices(MIRRORED[params.level - 1], k=2)]
    offered = [hub for hub, size in zip(hubs, sizes, strict=True) for _ in range(size)]
    offered += [end for end in ends for _ in range(rng.randint(0, 3))]
    offered += [hubs[0].mirrored] * rng.randint(0, 3)
    keys = [str(number + 1) for number in range(CARDS[params.level - 1])]
    require(len(offered) <= len(keys), "there are too few cards")
    rest = sorted({shape for hub in hubs for shape in coils.near_misses(hub, _REACH)}.difference(hubs))
    cards = scene.on_cards(rng, keys, offered + rng.choices(rest, k=len(keys) - len(offered)))
    poses = clear_poses(rng, built(hubs[0].mirrored))
    reference = next(pose for pose in poses if pose not in cards.values() and _is_open(pose))
    return Sheet(reference, cards, tilt=params.tilt)


def propose_mirrored(rng: Rng, params: Params, count: int) -> tuple[Sheet, Operands]:
    """Up to level 4, each other card is a true copy, or misses being a mirror image by one twist."""
    if params.level == 5:
        return _among_coils(rng, params, count), {}
    shape = rng.choice(shapes := params.family(rng))
    near_misses = [other for other in shapes if sum(map(str.__ne__, other.twists, shape.mirrored.twists)) == 1]
    keys = [str(number + 1) for number in range(CARDS[params.level - 1])]
    rivals = sorted({shape, *near_misses})
    others = (
        _in_groups(rng, rivals, len(keys), count) if params.level >= 3 else rng.choices(rivals, k=len(keys) - count)
    )
    offered = [shape.mirrored] * count + others
    is_voted = params.level >= 3 and _voted(offered) == shape.mirrored.twists
    require(not is_voted or rng.chance(_KEPT_IF_VOTED[len(keys)]), "a vote among the cards finds the mirror image")
    cards = scene.on_cards(rng, keys, offered)
    return Sheet(_unused_pose(rng, shape, list(cards.values())), cards, tilt=params.tilt), {}


def count_mirrored(sheet: Sheet) -> Solution:
    shape = shape_of(sheet.reference)
    steps, found = (
        [Step("method"), Step("reference", chain=description(REFERENCE, sheet.reference)), Step("mirror")],
        [],
    )
    for key, chain in sheet.cards.items():
        verdict = {shape: "is_copy", shape.mirrored: "is_mirrored"}.get(shape_of(chain), "is_neither")
        steps.append(Step(verdict, figure=f"figure-{key}", chain=description(key, chain)))
        found += [f"figure-{key}"] * (verdict == "is_mirrored")
    require(found, "no card is a mirror image")
    return Solution(len(found), found, [*steps, Step("count", count=len(found))], shape._asdict())


def _with_a_card_changed(sheet: Sheet, rng: Rng) -> Iterator[Sheet]:
    """A mirror image becomes a true copy, or another figure becomes a mirror image."""
    shape = shape_of(sheet.reference)
    for key in rng.shuffled(sheet.cards):
        wanted = shape if shape_of(sheet.cards[key]) == shape.mirrored else shape.mirrored
        with suppress(Reject):  # A coil's few clear poses may all be taken.
            pose = _unused_pose(rng, wanted, [sheet.reference, *sheet.cards.values()])
            yield replace(sheet, cards={**sheet.cards, key: pose})


def _mirrored_in(name: str) -> Shortcut:
    def guess(sheet: Sheet) -> int:
        mirrored = replace(sheet, reference=built(shape_of(sheet.reference).mirrored))
        return len(scene.alike_in(mirrored, scene.TRAITS[name]))

    return Shortcut(name, guess)


def _not_copies(sheet: Sheet) -> int:
    return len(sheet.cards) - len(scene.alike_in(sheet, shape_of))


def _largest_group(sheet: Sheet) -> int:
    return max(Counter(map(shape_of, sheet.cards.values())).values())


def _like_the_vote(sheet: Sheet) -> int:
    shapes = list(map(shape_of, sheet.cards.values()))
    return [shape.twists for shape in shapes].count(_voted(shapes))


SAME_SHAPE_LABEL = Task(
    scene.SCENE,
    "Which chain of cubes is the reference, turned in space?",
    scene.same_shape,
    answer=scene.OPTIONS,
    annotation="bbox",
    propose=propose_same,
    identity=lambda sheet: (sheet.reference, sorted(sheet.cards.values())),
    shortcuts=scene.SHAPE_SHORTCUTS,
    features=scene.card_features,
)
MIRRORED_COPY_COUNT = Task(
    scene.SCENE,
    "How many chains of cubes are mirror images of the reference?",
    count_mirrored,
    answer=Integer(levels=MIRRORED),
    annotation="bbox_set",
    propose=propose_mirrored,
    edits=_with_a_card_changed,
    version=2,
    identity=lambda sheet: (sheet.reference, sorted(sheet.cards.values())),
    shortcuts=(
        *map(_mirrored_in, scene.TRAITS),
        Shortcut("every card that is not a copy", _not_copies),
        Shortcut("the largest group of like cards", _largest_group),
        Shortcut("the cards that agree with a vote on each twist", _like_the_vote),
    ),
    features=lambda sheet: sorted(scene.overlap(chain, sheet.reference) for chain in sheet.cards.values()),
)
