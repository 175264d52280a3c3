"""Runs the whole audit and keeps its figures in docs/figures/, a file a scene. Exits with 1 on a breach.

It resumes. When a scene's code or versions change, a result stands only if a trial of its seeds comes out as before.
`--again` measures it regardless.
"""

import argparse
import hashlib
import sys

from pages import read_figures, write_figures, write_pages

from trueink.checks.audit import report, run
from trueink.checks.audit.subject import Subject
from trueink.checks.audit.trial import trial_digest
from trueink.cli.progress import progress_of
from trueink.dataset.running.pool import worker_count
from trueink.engine.registry import find, select

COUNT, SEED = 1000, 1


def fingerprint(entry):
    sources = [file.read_bytes() for file in sorted(entry.folder.rglob("*.py"))]
    return hashlib.sha256(b"".join([*sources, repr(entry.versions).encode()])).hexdigest()[:12]


def key(task, query_id, level):
    return f"{task.rpartition('__')[2]} {query_id} {level}"


def is_measured(subject):
    stored = read_figures(subject.entry.scene).get(key(subject.entry.id, subject.query_id, subject.level))
    return bool(stored) and not stored["failures"] and is_current(stored, subject)


def is_current(stored, subject):
    return stored["fingerprint"] == fingerprint(subject.entry) or stored.get("trial") == trial_digest(subject)


def keep(result):
    entry = find(result.task)
    current = {key(s.entry.id, s.query_id, s.level) for s in run.subjects_of(select(f"{entry.domain}/{entry.scene}"))}
    figures = {name: row for name, row in read_figures(entry.scene).items() if name in current}
    figures[key(result.task, result.query_id, result.level)] = {
        "fingerprint": fingerprint(entry),
        "trial": trial_digest(Subject(entry, result.query_id, result.level)),
        "versions": [entry.versions[part] for part in ("scene", "task")],
        "drawn": result.drawn,
        "row": report.summary_row(result),
        "tried": [finding.check for finding in result.findings if finding.kind],
        "failures": report.failures([result]),
    }
    write_figures(entry.scene, figures)
    print(*report.summary_row(result), *report.failures([result]), sep=" | ", flush=True)


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("selectors", nargs="*", help="Tasks, scenes or domains. Default: all.")
parser.add_argument("--workers", type=int)
parser.add_argument("--again", action="store_true", help="Measure what is already measured, too.")
options = parser.parse_args()
subjects = [s for s in run.subjects_of(select(options.selectors or None)) if options.again or not is_measured(s)]
with progress_of("Auditing") as progress:
    results = run.audit(subjects, COUNT, SEED, worker_count(options.workers), progress, keep)
write_pages()
print(f"Measured {len(results)} queries and levels. Any others had passed, and are unchanged.")
sys.exit(0 if all(result.passed for result in results) else 1)
