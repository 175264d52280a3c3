"""The two tasks with pairs. Four matches are made first, and the answer then picks whose other side is given."""

from functools import partial
from typing import Annotated, Any

from trueink.authoring import Axis, Letter, Operands, Rng, Solution, Step, Task, only, require
from trueink.tasks.puzzles.polyomino_assembly import bitboards, shortcuts
from trueink.tasks.puzzles.polyomino_assembly.content import MOST_SMALL_CELLS, Assembly, Figure, Seen, Subject, sides
from trueink.tasks.puzzles.polyomino_assembly.matches import LARGE_SHAPES, Match, Pair, assemblies, four_matches
from trueink.tasks.puzzles.polyomino_assembly.scene import LETTERS, SCENE, Params, chosen, straightening
from trueink.tasks.puzzles.polyominoes import (
    Shape,
    as_text,
    canonical,
    mirrored,
    normalized,
    pattern,
    shifted,
    size,
    turns,
)


class PairParams(Params):
    shape_cell_count: Annotated[
        int,
        Axis(
            "The cells of both pieces together.", (*range(7, 21), 48), levels=((7, 8), (10, 11), (15, 16), (19, 20), 48)
        ),
    ]
    mirror_traps: Annotated[
        bool, Axis("Whether flips would make a wrong option work.", (False, True), levels=[False] * 3 + [True] * 2)
    ]


def propose(given: Subject, rng: Rng, params: PairParams, letter: str) -> tuple[Assembly, Operands]:
    matches = four_matches(rng, params.shape_cell_count, mirror_traps=params.mirror_traps)
    posed = {key: _posed(rng, match, params.own_pose) for key, match in zip(LETTERS, matches, strict=True)}
    if given == "shape":
        figures, offers = (_framed(posed[letter].shape),), {key: posed[key].pair for key in posed}
        return Assembly(given, figures, offers, params.lean), {}
    pieces = tuple(map(Figure.of, posed[letter].pair))
    return Assembly(given, pieces, {key: (posed[key].shape,) for key in posed}, params.lean), {}


def _framed(shape: Shape) -> Figure:
    """Large pieces join in few ways, so a twin needs a frame that would hold the shape of any card."""
    if len(shape) <= MOST_SMALL_CELLS:
        return Figure.of(shape)
    rows, columns = size(shape)
    side = LARGE_SHAPES.longest_side
    return Figure(tuple(sorted(shifted(shape, (side - rows) // 2, (side - columns) // 2))), (side, side))


def _posed(rng: Rng, match: Match, own_pose: bool) -> Match:
    """Turned at random. With `own_pose` the pieces slide into place; without, the less symmetric one needs a turn."""
    shape = rng.choice(turns(match.shape))
    lead, other = sorted(rng.shuffled(match.pair), key=lambda piece: -len(set(turns(piece))))
    ways = [
        tuple(normalized(bitboards.unpacked(part)) for part in way)
        for way in assemblies(bitboards.packed(shape), (lead, other))
    ]
    turned = [pose for pose in turns(lead) if not any(pose in way for way in ways)]
    require(own_pose or bool(turned), "no piece needs a turn")
    pieces = rng.choice(ways) if own_pose else (rng.choice(turned), rng.choice(turns(other)))
    return Match(shape, tuple(rng.shuffled(pieces)))


def solve(given: Subject, seen: Seen) -> Solution:
    specs, steps, working = [], straightening(seen), {}
    for letter, (shape, pair) in sides(seen).items():
        card = f"option-{letter}"
        reads = [as_text(each) for each in seen.offers[letter]]
        steps.append(
            Step("card_of_pieces" if given == "shape" else "card_of_shape", key=letter, card=card, reads=reads)
        )
        if way := _first_assembly(shape, pair):
            working[letter] = {"option_id": card, **way}
            moves = [Step("turned" if degrees else "unmoved", by=degrees) for degrees in way["turns_deg"]]
            steps.append(Step("covers", first=moves[0], second=moves[1], cut=way["pattern"]))
        else:
            steps += _why_not(shape, pair)
        specs.append({"option_id": card, "label": letter, "shape": shape, "pieces": pair, "fits": letter in working})
    letter = only(working, "option that works")
    findings = {
        "transform_policy": "rotation_only",
        "given_id": given,
        "given_patterns": [as_text(shape) for shape in seen.given],
        "option_specs": specs,
        "solver_trace": list(working.values()),
    }
    options = {key: f"option-{key}" for key in seen.offers}
    return Solution(letter, options[letter], steps, chosen(letter) | findings, options=options)


def _first_assembly(shape: Shape, pair: Pair) -> dict[str, Any] | None:
    for way in assemblies(bitboards.packed(shape), pair):
        parts = [bitboards.unpacked(part) for part in way]
        return {
            "piece_patterns": [as_text(piece) for piece in pair],
            "turns_deg": [90 * turns(piece).index(normalized(part)) for piece, part in zip(pair, parts, strict=True)],
            "pattern": pattern({cell: "1" if cell in parts[0] else "2" for cell in shape}),
        }
    return None


def _why_not(shape: Shape, pair: Pair) -> list[Step]:
    """Goes through what is left by each place of the piece that has fewer."""
    bits = bitboards.packed(shape)
    places = [bitboards.placements(piece, bits) for piece in pair]
    lead = int(len(places[1]) < len(places[0]))
    names = {"lead": Step(("first", "second")[lead]), "other": Step(("second", "first")[lead])}
    if not places[lead]:
        return [Step("fits_nowhere", **names)]
    rests = [bits ^ part for part in places[lead]]
    whole = list(dict.fromkeys(normalized(bitboards.unpacked(rest)) for rest in rests if bitboards.is_joined(rest)))
    if not whole:
        example = pattern(dict.fromkeys(shape, "X") | dict.fromkeys(bitboards.unpacked(places[lead][0]), "O"))
        return [Step("splits_the_rest", example=example, **names)]
    steps = [Step("leaves_another", rests=[as_text(rest) for rest in whole], **names)]
    images = [rest for rest in whole if rest in turns(mirrored(pair[1 - lead]))]
    return steps + [Step("needs_a_flip", rest=as_text(rest), **names) for rest in images[:1]]


def identity(seen: Seen) -> tuple[list[Shape], list[list[Shape]]]:
    """No turn, and no order of pieces or cards, makes another puzzle; nor does mirroring all of it."""

    def essence(hand: int) -> tuple[list[Shape], list[list[Shape]]]:
        lineups = [
            sorted(canonical(mirrored(shape) if hand else shape, flips=False) for shape in shapes)
            for shapes in (seen.given, *seen.offers.values())
        ]
        return lineups[0], sorted(lineups[1:])

    return min(essence(0), essence(1))


def _task(given: Subject, question: str) -> Task:
    return Task(
        SCENE,
        question,
        partial(solve, given),
        answer=Letter(LETTERS, param="correct_option_letter"),
        annotation="bbox",
        params=PairParams,
        propose=partial(propose, given),
        identity=identity,
        shortcuts=shortcuts.FOR_PAIRS,
        features=shortcuts.card_features,
    )


COMPOSITION_RESULT_LABEL = _task(
    "pieces", "Which of four shapes do two pieces make, if they may be turned but not flipped?"
)
DECOMPOSITION_PAIR_LABEL = _task(
    "shape", "Which of four pairs of pieces makes a shape, if they may be turned but not flipped?"
)
