"""One stored case against the sample that the code makes today."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from trueink.checks.golden import files
from trueink.checks.golden.differences import ABSENT, Change, record_changes, svg_changes
from trueink.checks.golden.listing import FILE, Pin
from trueink.engine.generate import generate
from trueink.errors import GenerationError
from trueink.picture.compare import pixels_off
from trueink.records.sample import Sample

_MOST_NAMED = 12

MAX_PIXELS_OFF = 3


@dataclass
class Comparison:
    """`problems` are faults other than changes, in words. An orphan has no sample, nor has a failed generation."""

    folder: Path
    id: str
    sample: Sample | None = None
    problems: list[str] = field(default_factory=list)
    missing: list[str] = field(default_factory=list)
    svg: Sequence[Change] = ()
    record: Sequence[Change] = ()
    pixels_off: int = 0
    version_raised: bool = False

    @property
    def changed(self) -> bool:
        """Whether something stored disagrees with the sample. A file that is only missing does not."""
        return bool(self.problems or self.svg or self.record or self.pixels_off > MAX_PIXELS_OFF)

    @property
    def passed(self) -> bool:
        return not self.changed and not self.missing

    def notes(self) -> Iterator[str]:
        yield from self.problems
        if self.missing:
            yield f"missing: it has no {', '.join(self.missing)} file. `trueink golden update` writes it."
        if self.pixels_off > MAX_PIXELS_OFF:
            yield f"png: {self.pixels_off:,} pixels are off, where {MAX_PIXELS_OFF} are allowed."

    def __str__(self) -> str:
        return "\n  ".join([self.id, *self.notes(), *_svg_lines(self.svg), *_record_lines(self.record)])


def orphan(folder: Path, id: str) -> Comparison:
    mend = "run `trueink golden update` to remove it" if files.is_golden(folder, id) else "move its files elsewhere"
    return Comparison(folder, id, problems=[f"orphaned: {FILE} does not list it. List it, or {mend}."])


def compare(folder: Path, pin: Pin) -> Comparison:
    try:
        sample = generate(pin.task, pin.seed, pin.level, pin.params)
    except GenerationError as error:
        return Comparison(folder, pin.id, problems=[f"it cannot be generated: {error}"])
    svg, record, png = stored = [files.file_of(folder, pin.id, suffix) for suffix in files.SUFFIXES]
    found = Comparison(folder, pin.id, sample, missing=[file.suffix for file in stored if not file.exists()])
    if svg.exists():
        found.svg = svg_changes(files.read_text(svg), sample.svg)
    if expected := files.read_record(record):
        actual = sample.record()
        found.record = record_changes(expected, actual)
        found.version_raised = _is_raised(expected.get("versions"), actual["versions"])
    elif record.exists():
        found.problems.append(f"damaged: {record.name} is not a record.")
    if image := files.read_image(png):
        found.pixels_off = int(pixels_off(image, sample.image()).sum())
    elif png.exists():
        found.problems.append(f"damaged: {png.name} is not a PNG.")
    return found


def _is_raised(old: object, new: dict[str, int]) -> bool:
    """Whether some version went up and none went down. The package's own, being text, does not count."""
    if not isinstance(old, dict):
        return False
    steps = [new[name] - was for name, was in old.items() if name in new and name != "package" and isinstance(was, int)]
    return any(steps) and min(steps) >= 0


def _svg_lines(changes: Sequence[Change]) -> Iterator[str]:
    alike: dict[str, list[Change]] = {}
    for change in changes:
        whole = {change.expected: "added", change.actual: "removed"}.get(ABSENT, "damaged")
        alike.setdefault(f"{change.what} changed on" if change.what else whole, []).append(change)
    for heading, (first, *_) in alike.items():
        names = [change.where for change in alike[heading]]
        more = f" and {len(names) - _MOST_NAMED} more" * (len(names) > _MOST_NAMED)
        yield f"svg: {heading} {', '.join(names[:_MOST_NAMED])}{more}"
        if heading not in ("added", "removed"):
            yield f"     {first.where}: {first.expected} -> {first.actual}"


def _record_lines(changes: Sequence[Change]) -> Iterator[str]:
    for change in changes[:_MOST_NAMED]:
        yield f"record: {change.where}: {change.expected} -> {change.actual}"
    if rest := changes[_MOST_NAMED:]:
        parents = dict.fromkeys(".".join(change.where.split("[")[0].split(".")[:3]) for change in rest)
        yield f"record: and {len(rest)} more keys, in {', '.join(parents)}"
