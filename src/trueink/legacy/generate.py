"""From a task, a seed and a level to a checked sample."""

import json
from collections import Counter

from trueink.engine.visibility import check_visible
from trueink.errors import GenerationError, Reject
from trueink.frames import parts
from trueink.kit.rng import named_stream
from trueink.kit.themes import load_theme
from trueink.legacy.legibility import check_legible, texts
from trueink.legacy.record import Attempt, Request, make_record
from trueink.legacy.style import Style
from trueink.picture import load_font
from trueink.picture.writer import write_svg
from trueink.protocol.params import TaskParams, draw_params
from trueink.records.annotation import annotate
from trueink.records.sample import Sample

MAX_SEED = 2**53 - 1
MAX_ATTEMPTS = 200


def generate(request: Request) -> Sample:
    attempt = first_fair_attempt(request)
    return sample_of(request, attempt, write_svg(attempt.question.picture))


def sample_of(request: Request, attempt: Attempt, svg: str) -> Sample:
    picture = attempt.question.picture
    record = json.dumps(make_record(request, attempt, svg), separators=(",", ":"), allow_nan=False)
    return Sample(svg, record, (picture.width, picture.height))


def first_fair_attempt(request: Request) -> Attempt:
    entry = request.entry
    # Drawn before the loop, so that rejection cannot skew any parameter, least of all the answer.
    params = draw_params(entry.params, entry.id, request.seed, request.level, request.pins)
    rejections: Counter[str] = Counter()
    while rejections.total() < MAX_ATTEMPTS:
        try:
            return _attempt(request, params, rejections)
        except Reject as reject:
            rejections[str(reject)] += 1
    reason, times = rejections.most_common(1)[0]
    raise GenerationError(f"{request}: all {MAX_ATTEMPTS} attempts were rejected, {times} of them because {reason}.")


def _attempt(request: Request, params: TaskParams, rejections: Counter[str]) -> Attempt:
    entry, task = request.entry, request.entry.task
    content, look, noise = (
        named_stream(entry.id, request.seed, purpose, rejections.total()) for purpose in ("content", "style", "noise")
    )
    style = Style(load_theme(params.theme), load_font(params.font), params.texture, {}, (), look, noise)
    question = task.build(content, params, style)
    picture = question.picture
    solution = task.solve(picture, **question.operands)
    if solution.answer != (aim := getattr(params, entry.answer_axis)):
        raise GenerationError(f"{request}: the builder aimed at {aim!r}, but the solver found {solution.answer!r}.")
    annotation = annotate(task.annotation, solution.witnesses)
    in_view = dict.fromkeys([*question.candidates, *parts(task.annotation, annotation.ids)])
    check_visible(picture, [picture[id] for id in in_view] + texts(picture), [picture[id] for id in question.overlaps])
    return Attempt(params, question, solution, annotation, check_legible(picture, question.contrast), rejections)
