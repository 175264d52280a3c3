"""What the two tasks with pairs share: four shapes and four pairs of pieces, where each pair makes just one shape."""

from functools import lru_cache
from itertools import islice, permutations
from typing import Annotated, Any

from trueink.kit.polyominoes import Shape, canonical, cuts, family, normalized, parts, pattern, poses
from trueink.legacy.vocabulary import Axis, FourLetters, Question, Rng, Solution, Style, require
from trueink.picture import Picture
from trueink.tasks.puzzles.polyomino_assembly import scene

Pair = tuple[Shape, ...]


class PairParams(scene.PolyominoParams):
    correct_option_letter: FourLetters
    shape_cell_count: Annotated[int, Axis("The cells of both pieces together.", range(7, 11), levels=(7, 7, 8, 9, 10))]
    mirror_traps: Annotated[
        bool, Axis("Whether flips would make a wrong option work.", (False, True), levels=[False] * 3 + [True] * 2)
    ]


@lru_cache(maxsize=4096)
def _halves(shape: Shape, flips: bool) -> list[Pair]:
    """The pairs of nearly equal pieces that make a shape."""
    return sorted({_canonical(tuple(map(normalized, cut)), flips) for cut in cuts(shape, len(shape) // 2)})


def _canonical(pair: Pair, flips: bool) -> Pair:
    return tuple(sorted([canonical(piece, flips=flips) for piece in pair]))


@lru_cache(maxsize=65536)
def _near_miss(pair: Pair, shape: Shape, flips: bool) -> bool:
    """Whether either piece alone fits inside the shape, and yet the two cannot make it."""
    alone = (not set(poses(piece)[:4]).isdisjoint(parts(shape, len(piece)).values()) for piece in pair)
    return all(alone) and _canonical(pair, flips) not in _halves(shape, flips)


def _matches(rng: Rng, params: PairParams) -> dict[Shape, Pair]:
    """Four shapes of one family, each with a pair that makes it and is a near miss for the other three."""
    while True:
        found: dict[Shape, Pair] = {}
        for drawn in islice(family(rng, params.shape_cell_count, "balance"), 12):
            shape = canonical(drawn, flips=False)
            for pair in rng.shuffled(_halves(shape, False)):
                trial = {shape: pair, **found}
                if params.mirror_traps:
                    trial[canonical(poses(shape)[4], flips=False)] = tuple(poses(piece)[4] for piece in pair)
                if all(_near_miss(trial[one], other, not params.mirror_traps) for one, other in permutations(trial, 2)):
                    found = trial
                    break
            if len(found) == 4:
                return found


def _posed(rng: Rng, params: PairParams, shape: Shape, pair: Pair) -> dict[str, Pair]:
    """A shape and its pieces, turned at random. Without `own_pose`, the less symmetric piece needs a turn."""
    shape = rng.choice(poses(shape)[:4])
    ways = [tuple(map(normalized, cut)) for cut in cuts(shape, len(pair[0]))]
    ways = [way for way in ways if _canonical(way, False) == _canonical(pair, False)]
    lead, other = sorted(rng.shuffled(pair), key=lambda piece: -len(set(poses(piece)[:4])))
    turned = [pose for pose in poses(lead)[:4] if not any(pose in way for way in ways)]
    require(params.own_pose or bool(turned), "no piece needs a turn")
    pieces = rng.choice(ways) if params.own_pose else (rng.choice(turned), rng.choice(poses(other)[:4]))
    return {"shape": (shape,), "pieces": tuple(rng.shuffled(pieces))}


def question(rng: Rng, params: PairParams, style: Style, given: str, offered: str) -> Question:
    """One match's `shape` or `pieces` in the panel, and the other side of every match on the cards."""
    matches = [_posed(rng, params, *match) for match in rng.shuffled(_matches(rng, params).items())]
    sides = dict(zip("ABCD", matches, strict=True))
    offers = {letter: match[offered] for letter, match in sides.items()}
    shown = sides[params.correct_option_letter][given]
    picture = scene.draw(style, params, given, shown, offers, [match[given] for match in matches])
    return Question(picture, candidates=[given, *(f"option-{letter}" for letter in offers)])


def assembly(shape: Shape, pair: Pair) -> dict[str, Any] | None:
    """How the pieces, turned but never flipped, make the shape, if they can."""
    for cut in cuts(shape, len(pair[0])):
        placed = [(poses(piece)[:4], normalized(cells)) for piece, cells in zip(pair, cut, strict=True)]
        if all(pose in turns for turns, pose in placed):
            return {
                "piece_patterns": [pattern(dict.fromkeys(piece, "X")) for piece in pair],
                "turns_deg": [90 * turns.index(pose) for turns, pose in placed],
                "pattern": pattern({cell: "1" if cell in cut[0] else "2" for cell in shape}),
            }
    return None


def sides(picture: Picture) -> dict[str, tuple[Shape, Pair]]:
    """For each option, the shape and the pair that it would bring together."""
    given = scene.shapes(picture["shape" if "shape" in picture.by_id else "pieces"])
    both = {letter: sorted([given, offer], key=len) for letter, offer in scene.offers(picture).items()}
    return {letter: (shape, tuple(pair)) for letter, ((shape,), pair) in both.items()}


def solve(picture: Picture, given: str) -> Solution:
    tried = sides(picture)
    works = {letter: way for letter, side in tried.items() if (way := assembly(*side))}
    specs = [
        {"option_id": f"option-{letter}", "label": letter, "shape": shape, "pieces": pair, "fits": letter in works}
        for letter, (shape, pair) in tried.items()
    ]
    steps = [{"option_id": f"option-{letter}", **way} for letter, way in works.items()]
    findings = {"transform_policy": "rotation_only", "given_id": given, "option_specs": specs, "solver_trace": steps}
    return scene.choice(picture, list(works), findings)
