"""A sample's twins: the least change that alters its answer, and the same puzzle in another look."""

from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from trueink.engine.drawing import Drawing, drawn, look_of
from trueink.engine.request import Request
from trueink.engine.search import Puzzle, solved
from trueink.errors import GenerationError, Reject, require
from trueink.picture import Picture
from trueink.protocol.params import restyled

TWINS = ("counterfactual", "restyled")
MAX_EDITS = 3000
MAX_DRAWINGS = 40


class NoTwin(GenerationError):
    """The sample is sound, but has no twin of the kind that was asked for."""


def counterfactual(request: Request, original: Drawing) -> Drawing:
    """The first edit that changes the answer, passes every check, and leaves the prompt and the look as they are."""
    reasons: Counter[str] = Counter()
    for puzzle in islice(_with_another_answer(request, original.puzzle), MAX_DRAWINGS):
        try:
            twin = drawn(request, puzzle, original.look)
            require(twin.picture.box == original.picture.box, "the canvas changes")
            require(roles(twin) == roles(original), "the annotation's roles change")
        except Reject as reject:
            reasons[str(reject)] += 1
        else:
            return twin
    why = reasons.most_common(1)[0][0] if reasons else "no small edit changes its answer"
    raise NoTwin(f"{request}: it has no counterfactual twin, because {why}. Try another seed.")


def _with_another_answer(request: Request, original: Puzzle) -> Iterator[Puzzle]:
    task, rng = request.entry.task, request.stream("edits")
    edits = original.call(task.edits, original.content, rng) if task.edits else task.scene.edits(original.content, rng)
    for content in islice(edits, MAX_EDITS):
        with suppress(Reject):
            puzzle = solved(task, original.params, content, task.scene.shown(content), original.operands)
            if task.answer.differ(puzzle.solution, original.solution):
                yield puzzle


def roles(drawing: Drawing) -> list[str]:
    return list(drawing.annotation.ids) if isinstance(drawing.annotation.ids, Mapping) else []


def restyle(request: Request, original: Drawing) -> Drawing:
    """Every choice of look that is not pinned is drawn afresh, and the theme always changes."""
    before = original.puzzle.params
    for attempt in range(MAX_DRAWINGS):
        params = restyled(before, request.pins, request.stream("restyle", attempt))
        if params.theme != before.theme or "theme" in request.pins:
            with suppress(Reject):
                look = look_of(request, params, "restyled look", attempt)
                twin = drawn(request, replace(original.puzzle, params=params), look)
                require(twin.picture != original.picture, "nothing changes")
                return twin
    raise NoTwin(f"{request}: it has no restyled twin, because no other look suits it. Pin less, or try another seed.")


def changed_ids(before: Picture, after: Picture) -> list[str]:
    """The ids of the smallest elements that were changed, added or taken away."""
    ids = [id for id in {**after.by_id, **before.by_id} if before.by_id.get(id) != after.by_id.get(id)]
    changed = set(ids)

    def holds_a_change(id: str) -> bool:
        pictures = [picture for picture in (before, after) if id in picture.by_id]
        return len(pictures) == 2 and any(each.id in changed for one in pictures for each in one[id].walk()[1:])

    return [id for id in ids if not holds_a_change(id)]
