"""Draws a puzzle, reads it back, and checks that a viewer can see all that the reader saw."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from trueink.engine.clearance import check_clear
from trueink.engine.legibility import MIN_MARK_CONTRAST, MIN_WITNESS_CONTRAST, check_marks, check_texts, texts
from trueink.engine.places import Places
from trueink.engine.request import Request
from trueink.engine.search import Puzzle, given_up, puzzles
from trueink.engine.visibility import check_unburied, check_visible
from trueink.errors import GenerationError, Misread, Reject
from trueink.frames import parts
from trueink.kit.look import Look
from trueink.kit.themes import load_theme
from trueink.picture import Element, Ink, Picture, load_font
from trueink.picture.ink import family_of, taken
from trueink.protocol.content import difference
from trueink.protocol.params import TaskParams, axes
from trueink.protocol.scene import Reading, Scene
from trueink.records.annotation import Annotation

LOOKS_A_PUZZLE = 10
MAX_PUZZLES = 20


@dataclass(frozen=True)
class Drawing:
    """A puzzle whose picture passed every check. Its solution is that of what was read."""

    puzzle: Puzzle
    look: Look
    picture: Picture
    places: Places
    annotation: Annotation
    legibility: Mapping[str, Any]


def first_fair_drawing(request: Request, rejections: Counter[str], found: Iterable[Puzzle] | None = None) -> Drawing:
    """A faint label costs only a look. The content is given up only when no look suits it.

    `found` is the search for puzzles, for a caller that wants to watch it.
    """
    for _, puzzle in zip(range(MAX_PUZZLES), found or puzzles(request, rejections), strict=False):
        for attempt in range(LOOKS_A_PUZZLE):
            try:
                return drawn(request, puzzle, look_of(request, puzzle.params, "look", attempt))
            except Reject as reject:
                rejections[str(reject)] += 1
                last = reject
    raise given_up(request, Counter({str(last): rejections[str(last)]}), *getattr(last, "__notes__", ()))


def look_of(request: Request, params: TaskParams, *purpose: object) -> Look:
    choices = {name: getattr(params, name) for name, axis in axes(type(params)).items() if axis.look}
    key = (request.entry.id, request.seed, *purpose)
    font = load_font(params.font, request.entry.own_fonts)
    return Look(load_theme(params.theme), font, params.texture, choices, key)


def drawn(request: Request, puzzle: Puzzle, look: Look) -> Drawing:
    """Raises Reject if this look is not fair, and GenerationError if the picture does not show the content."""
    task, scene = request.entry.task, request.entry.task.scene
    picture = scene.draw(puzzle.content, look)
    ink = Ink(picture)  # This measures all paths at once, which spares the checks measuring them one by one.
    words, own_lines = texts(picture), _of_families(picture, scene.own_lines)
    check_visible(picture, words, own_lines)
    text_report = check_texts(picture, words, dense=scene.dense)
    check_clear(picture, words, own_lines)

    reading = _read_back(request, scene, ink, puzzle.seen)
    if reading.seen != puzzle.seen:  # It is within the tolerances, which must not matter to the answer.
        solution = puzzle.call(task.solve, reading.seen)
        if task.answer.differ(solution, puzzle.solution):
            raise _misread(request, f"its answer is {solution.answer!r}, not {puzzle.solution.answer!r}")
        puzzle = replace(puzzle, solution=replace(solution, answer=puzzle.solution.answer))

    try:
        places = Places(picture, reading.places)
        annotation = places.annotate(task.annotation, puzzle.solution.witnesses)
    except Misread as error:
        raise _misread(request, str(error)) from None
    witnesses = places.elements(parts(task.annotation, puzzle.solution.witnesses))
    check_visible(picture, places.elements(reading.places), _of_families(picture, scene.overlaps))
    mark_report = _check_what_was_read(scene, picture, taken(ink), witnesses)
    legibility = {"text_legibility": text_report, "mark_contrast": mark_report}
    return Drawing(puzzle, look, picture, places, annotation, legibility)


def _read_back(request: Request, scene: Scene, ink: Ink, meant: Any) -> Reading:
    try:
        reading = scene.read(ink)
    except (Misread, Reject) as error:  # Were a reader's rejection retried, a faulty drawing would pass unnoticed.
        raise _misread(request, str(error)) from None
    if found := difference(meant, reading.seen, scene.tolerances):
        raise _misread(request, found)
    return reading


def _misread(request: Request, how: str) -> GenerationError:
    return GenerationError(f"{request}: the picture does not show its content: {how}{'.' * (not how.endswith('?'))}")


def _of_families(picture: Picture, families: Iterable[str]) -> list[Element]:
    wanted = set(families)
    return [element for id, element in picture.by_id.items() if family_of(id) in wanted] if wanted else []


def _check_what_was_read(
    scene: Scene, picture: Picture, read: Iterable[Element], witnesses: Iterable[Element]
) -> dict[str, float]:
    """Returns the contrast of each mark that had to reach more than the usual."""
    least = {element.id: scene.contrast.get(family_of(element.id), MIN_MARK_CONTRAST) for element in read}
    least |= {element.id: max(least.get(element.id, 0), MIN_WITNESS_CONTRAST) for element in witnesses}
    # Text has had stricter checks of its own.
    least = {id: ratio for id, ratio in least.items() if ratio > 1 and "cap-height" not in picture[id].certified}
    check_unburied(picture, [picture[id] for id in least])
    ratios = check_marks(picture, least)
    return {id: ratio for id, ratio in ratios.items() if least[id] > MIN_MARK_CONTRAST}
