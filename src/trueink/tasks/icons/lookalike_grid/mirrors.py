"""How many figures are mirror images of the reference."""

from collections import Counter
from collections.abc import Callable, Iterator

from trueink.authoring import Integer, Operands, Rng, Shortcut, Solution, Step, Task, require
from trueink.tasks.icons.lookalike_grid.content import Sheet, identity
from trueink.tasks.icons.lookalike_grid.rings import (
    couples,
    family,
    fills_of,
    holds,
    in_words,
    mirrored,
    settled,
    shapes_of,
    swapped,
)
from trueink.tasks.icons.lookalike_grid.scene import SCENE, Params

FIGURES, COUPLES = (4, 8, 19, 34, 59), (2, 2, 4, 5, 5)
COUNTS = (range(1, 4), range(1, 7), range(1, 9), range(3, 14), range(8, 21))
RIVALS = (0, 0, 2, 2, 2)
FIRST_LEVEL_WITH_MISSES = 2


def propose(rng: Rng, params: Params, count: int) -> tuple[Sheet, Operands]:
    """The other figures are plain copies, or near misses of either hand, in shares that vary.

    Rivals are near misses that recur as often as the images might, so a group's size does not single the images out.
    """
    reference = rng.choice(family(couples(rng, COUPLES[params.level - 1])))
    misses = [swapped(reference, at) for at in range(0, len(reference) - 1, 2)]
    require(mirrored(reference) not in [settled(reference), *misses], "the mirror image is not distinct")
    flipped, rivals = rng.shuffled(map(mirrored, misses)), RIVALS[params.level - 1]
    figures, total = [mirrored(reference)] * count, FIGURES[params.level - 1]
    for rival in flipped[:rivals]:
        figures += [rival] * min(rng.choice(COUNTS[params.level - 1]), total - len(figures))
    pools = [[reference], misses, flipped[rivals:]]
    has_misses = params.level >= FIRST_LEVEL_WITH_MISSES
    shares = [rng.uniform(0.3, 1), rng.uniform(0, 1) * has_misses, rng.uniform(1, 3) * has_misses]
    figures += [rng.choice(pool) for pool in rng.choices(pools, shares, k=total - len(figures))]
    return Sheet.of(rng.shuffled(figures), reference), {}


def with_one_mirrored(sheet: Sheet, rng: Rng) -> Iterator[Sheet]:
    for number, ring in rng.shuffled(sheet.numbered.items()):
        yield sheet.having(number, mirrored(ring))
    for number in rng.shuffled(sheet.numbered):  # for a sheet with one image and no plain copy
        yield sheet.having(number, mirrored(sheet.reference))


def count_mirror_images(sheet: Sheet) -> Solution:
    image = mirrored(sheet.reference)
    found, copies = sheet.where(image.__eq__), sheet.where(sheet.reference.__eq__)
    require(found, "no figure is a mirror image")
    misses = [number for number in sheet.numbered if number not in found + copies]
    figures = [f"figure-{number}" for number in found]
    steps = [Step("reference", reference="reference", tips=in_words(sheet.reference))]
    steps += [Step(key, numbers=numbers) for key, numbers in (("copies", copies), ("misses", misses)) if numbers]
    steps.append(Step("images", numbers=found, figures=figures, count=len(found)))
    return Solution(len(found), figures, steps, {"copies": len(copies), "near_misses": len(misses)})


def _by_one_trait(name: str, trait: Callable[[str], str]) -> Shortcut:
    return Shortcut(name, lambda sheet: list(map(trait, sheet.figures)).count(trait(mirrored(sheet.reference))))


def _by_a_run(sheet: Sheet) -> int:
    run = mirrored(sheet.reference)[:3]
    return sum(holds(ring, run) for ring in sheet.figures)


def _by_size(name: str, rank: int) -> Shortcut:
    def guess(sheet: Sheet) -> int | None:
        groups = Counter(ring for ring in sheet.figures if ring != sheet.reference).most_common()
        return groups[rank][1] if rank < len(groups) else None

    return Shortcut(f"the {name} group of like figures, plain copies aside", guess)


MIRRORED_COPY_COUNT = Task(
    SCENE,
    "How many figures are mirror images of the reference?",
    count_mirror_images,
    answer=Integer(levels=COUNTS),
    annotation="bbox_set",
    propose=propose,
    edits=with_one_mirrored,
    identity=identity,
    shortcuts=(
        Shortcut("all that are not plain copies", lambda sheet: len(sheet.where(sheet.reference.__ne__))),
        _by_size("largest", 0),
        _by_size("second largest", 1),
        _by_size("third largest", 2),
        Shortcut("only 3 arms compared", _by_a_run),
        _by_one_trait("only shapes compared", shapes_of),
        _by_one_trait("only fills compared", fills_of),
    ),
    features=lambda sheet: [len(set(sheet.figures)), sheet.figures.count(sheet.reference)],
    version=2,
)
