"""A quick trial of a subject, which tells whether an edit to its scene has reached it."""

from functools import partial

from trueink.checks.audit.observe import Failure, guarded, observe
from trueink.checks.audit.subject import Subject
from trueink.engine.generate import generate
from trueink.records.identity import short_hash

_SEEDS, _DRAWN = 40, 3


def trial_digest(subject: Subject) -> str:
    """A digest of a few seeds' content, shortcuts and pictures. It misses a change that few samples show."""
    parts: list[object] = [(shortcut.name, shortcut.blind) for shortcut in subject.shortcuts]
    for seed in range(_SEEDS):
        seen = guarded(subject, seed, partial(observe, subject, seed))
        if not isinstance(seen, Failure):
            features = None if seen.features is None else seen.features.tobytes().hex()
            parts.append([seen.content_id, seen.chance, seen.tolerance, features, list(map(seen.credit, seen.guesses))])
    for seed in range(_DRAWN):
        pins = {"query_id": subject.query_id}
        sample = guarded(subject, seed, partial(generate, subject.entry.id, seed, subject.level, pins))
        if not isinstance(sample, Failure):
            parts.append([sample.svg, sample.record()["annotation_gt"]])
    return short_hash(parts)
