"""One stored case against the sample that the code makes today."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from PIL import Image

from trueink.checks.golden import files
from trueink.checks.golden.differences import ABSENT, Change, limited_to, record_changes, svg_changes
from trueink.checks.golden.digests import Digests, keys_of
from trueink.checks.golden.listing import FILE
from trueink.checks.golden.pins import DIGESTS, PNG, RECORD, SMALL_IMAGE, SUFFIXES, SVG, Pin
from trueink.checks.golden.small_image import reduced_like
from trueink.engine.generate import generate
from trueink.errors import GenerationError
from trueink.picture.compare import pixels_off
from trueink.records.sample import Sample

_MOST_NAMED = 12
# No version that all scenes share is among these, or one edit would excuse a change in every golden.
_EXCUSING_VERSIONS = ("scene", "task", "wording")

MAX_PIXELS_OFF = 3


@dataclass
class Comparison:
    """`problems` are faults other than changes, in words. An orphan has no sample, nor has a failed generation."""

    folder: Path
    id: str
    sample: Sample | None = None
    problems: list[str] = field(default_factory=list)
    missing: list[str] = field(default_factory=list)
    spare: list[str] = field(default_factory=list)
    svg: Sequence[Change] = ()
    record: Sequence[Change] = ()
    pixels_off: int = 0
    raised_versions: Sequence[str] = ()
    has_new_keys: bool = False

    @property
    def changed(self) -> bool:
        """Whether something stored disagrees with the sample. A file that is only missing does not."""
        return bool(self.problems or self.svg or self.record or self.pixels_off > MAX_PIXELS_OFF)

    @property
    def passed(self) -> bool:
        return not (self.changed or self.missing or self.spare)

    def file(self, suffix: str) -> Path:
        return files.file_of(self.folder, self.id, suffix)

    def notes(self) -> Iterator[str]:
        if self.raised_versions:
            raised = ", ".join(self.raised_versions)
            yield f"changed with a raised version ({raised}). `trueink golden update` accepts it."
        yield from self.problems
        if self.missing:
            yield f"missing: it has no {', '.join(self.missing)} file. `trueink golden update` writes it."
        if self.spare:
            yield f"orphaned: it needs no {', '.join(self.spare)} file. `trueink golden update` removes it."
        if self.pixels_off > MAX_PIXELS_OFF:
            yield f"png: {self.pixels_off:,} pixels are off, where {MAX_PIXELS_OFF} are allowed."

    def __str__(self) -> str:
        return "\n  ".join([self.id, *self.notes(), *_svg_lines(self.svg), *_record_lines(self.record)])


def orphan(folder: Path, id: str) -> Comparison:
    mend = "run `trueink golden update` to remove it" if files.is_golden(folder, id) else "move its files elsewhere"
    return Comparison(folder, id, problems=[f"orphaned: {FILE} does not list it. List it, or {mend}."])


def compare(folder: Path, pin: Pin) -> Comparison:
    """Spare files are compared too, so that no change slips by when a case turns from whole to brief, or back."""
    try:
        sample = generate(pin.task, pin.seed, pin.level, pin.params)
    except GenerationError as error:
        return Comparison(folder, pin.id, problems=[f"it cannot be generated: {error}"])
    found = Comparison(folder, pin.id, sample)
    stored = [suffix for suffix in SUFFIXES if found.file(suffix).exists()]
    found.missing = [suffix for suffix in pin.suffixes if suffix not in stored]
    found.spare = [suffix for suffix in stored if suffix not in pin.suffixes]
    if SVG in stored:
        found.svg = svg_changes(files.read_text(found.file(SVG)), sample.svg)
    if RECORD in stored:
        _compare_record(found, sample.record())
    if DIGESTS in stored:
        _compare_digests(found, sample)
    for suffix in (PNG, SMALL_IMAGE):
        if suffix in stored:
            _compare_image(found, found.file(suffix), sample)
    return found


def image_like(file: Path, stored: Image.Image, sample: Sample) -> Image.Image:
    """The sample's image, made as the one `stored` in this file was."""
    return reduced_like(stored, sample.image()) if file.suffix == SMALL_IMAGE else sample.image()


def _compare_record(found: Comparison, actual: dict[str, Any]) -> None:
    if expected := files.read_record(found.file(RECORD)):
        found.record = record_changes(expected, actual)
        found.raised_versions = _raised(expected.get("versions"), actual["versions"])
        found.has_new_keys = limited_to(expected, actual) != actual
    else:
        found.problems.append(f"damaged: {found.file(RECORD).name} is not a record.")


def _compare_digests(found: Comparison, sample: Sample) -> None:
    if expected := Digests.parsed(files.read_text(found.file(DIGESTS))):
        actual = sample.record()
        found.svg = found.svg or expected.svg_changes(sample.svg)
        found.record = found.record or expected.record_changes(actual)
        found.raised_versions = found.raised_versions or _raised(expected.versions, actual["versions"])
        found.has_new_keys = expected.known_keys() != keys_of(actual)
    else:
        found.problems.append(f"damaged: {found.file(DIGESTS).name} does not hold digests.")


def _compare_image(found: Comparison, file: Path, sample: Sample) -> None:
    expected = files.read_image(file)
    if expected is None:
        found.problems.append(f"damaged: {file.name} is not a {file.suffix[1:].upper()}.")
    elif expected.size != (actual := image_like(file, expected, sample)).size:
        sizes = "the stored image is {}×{} px, and the actual one {}×{} px.".format(*expected.size, *actual.size)
        found.problems.append(f"sizes differ: {sizes}")
    else:
        found.pixels_off = max(found.pixels_off, int(pixels_off(expected, actual).sum()))


def _raised(old: object, new: dict[str, int]) -> list[str]:
    """The versions that went up, in words, unless one went down."""
    if not isinstance(old, dict):
        return []
    steps = [(name, old[name], new[name]) for name in _EXCUSING_VERSIONS if isinstance(old.get(name), int)]
    if any(now < was for _, was, now in steps):
        return []
    return [f"{name} {was} -> {now}" for name, was, now in steps if now > was]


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
