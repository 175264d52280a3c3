"""From a task, a seed and a level to a checked sample."""

import json
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from trueink.engine.collector import collector_paused
from trueink.engine.drawing import Drawing, first_fair_drawing
from trueink.engine.record import Made, make_record
from trueink.engine.request import Request, checked_request
from trueink.engine.search import content_id, puzzles
from trueink.engine.twins import TWINS, counterfactual, restyle
from trueink.errors import unknown
from trueink.picture.writer import write_svg
from trueink.records.sample import Sample


@collector_paused()
def generate(
    task: str, seed: int = 0, level: int = 3, params: Mapping[str, Any] | None = None, *, twin: str | None = None
) -> Sample:
    """The one sample that this task, seed, level (1 to 5) and these pinned parameters name, or a `twin` of it.

    A `counterfactual` twin has the same prompt and look, and the least change that alters the answer. A `restyled`
    twin has the same content and answer in another look. Where there is none, GenerationError says so.
    """
    request = checked_request(task, seed, level, params)
    if twin is not None and twin not in TWINS:
        raise unknown("twin", twin, TWINS)
    rejections: Counter[str] = Counter()
    return sample_of(made(request, first_fair_drawing(request, rejections), rejections, twin))


@collector_paused()
def with_twins(task: str, seed: int, level: int, params: Mapping[str, Any], twins: Sequence[str]) -> list[Sample]:
    """A sample and then its twins, as `generate` gives them, with the original drawn only once."""
    request, rejections = checked_request(task, seed, level, params), Counter[str]()
    original = first_fair_drawing(request, rejections)
    return [sample_of(made(request, original, rejections, twin)) for twin in (None, *twins)]


def made(request: Request, original: Drawing, rejections: Mapping[str, int], twin: str | None = None) -> Made:
    """The drawing or its twin, with its SVG."""
    drawing = (counterfactual if twin == "counterfactual" else restyle)(request, original) if twin else original
    return Made(request, drawing, write_svg(drawing.picture), original, twin, rejections)


def sample_of(it: Made) -> Sample:
    record = json.dumps(make_record(it), separators=(",", ":"), allow_nan=False)
    return Sample(it.svg, record, (it.drawing.picture.width, it.drawing.picture.height))


def content_id_of(task: str, seed: int, level: int, params: Mapping[str, Any] | None = None) -> str:
    """The sample's `content_id`, found without drawing. On the rare seed whose first puzzle no look suits, it errs."""
    request = checked_request(task, seed, level, params)
    return content_id(request, next(puzzles(request, Counter())))
