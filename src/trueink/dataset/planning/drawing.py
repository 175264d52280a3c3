"""Makes the samples for one place of a split."""

from trueink.dataset.planning.choices import pins_of
from trueink.dataset.planning.recipe import Source
from trueink.engine.generate import generate
from trueink.records.sample import Sample


def draw(source: Source, seed: int, level: int) -> Sample:
    return generate(source.task, seed, level, pins_of(source.task, source.params, seed, level))
