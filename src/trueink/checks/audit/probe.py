"""A learned search for leaks that nobody thought of: can a model find the answer with the cue withheld?"""

from collections.abc import Sequence
from importlib.util import find_spec
from typing import Any

import numpy as np
from numpy.typing import NDArray

from trueink.checks.audit.findings import Finding, rated
from trueink.checks.audit.observe import Clues, Subject
from trueink.legacy.shortcuts import least
from trueink.legacy.task import Answer

PROBE_CHECK = "learned probe"
NO_SKLEARN = "the learned probe needs scikit-learn: pip install 'trueink[audit]'"
_FOLDS = 5
_FEWEST_SAMPLES = 2 * _FOLDS


def can_probe() -> bool:
    return find_spec("sklearn") is not None


def probe(subject: Subject, clues: Sequence[Clues], answers: Sequence[Answer], ceiling: float | None) -> Finding:
    if not can_probe():
        return Finding(PROBE_CHECK, "not run", detail=NO_SKLEARN)
    if len({clue.features.shape[-1] for clue in clues}) > 1 or not clues[0].features.size:
        return Finding(PROBE_CHECK, "not run", detail="`features` must give rows of one length, on every seed")
    if len(clues) < _FEWEST_SAMPLES:
        return Finding(PROBE_CHECK, "unsure", detail=f"it needs at least {_FEWEST_SAMPLES} seeds")
    import sklearn.ensemble  # noqa: F401  (the limit below reaches only the thread pools that are loaded)
    from threadpoolctl import threadpool_limits  # type: ignore[import-untyped]

    with threadpool_limits(1):
        guesses = _rank_candidates(clues, answers) if clues[0].offered else _classify_pictures(clues, answers)
    return rated(PROBE_CHECK, list(map(subject.credit, guesses, answers)), subject.chance, ceiling)


def _folds(answers: Sequence[Answer]) -> NDArray[Any]:
    """Each sample's fold. Every answer is dealt evenly, or a model would learn to avoid the ones held out."""
    return np.argsort(np.argsort(answers, kind="stable")) % _FOLDS


def _held_out(model: Any, rows: NDArray[Any], targets: Any, folds: NDArray[Any]) -> Any:
    """Each row's prediction by a model that saw no row of the same fold."""
    from sklearn.model_selection import PredefinedSplit, cross_val_predict

    return cross_val_predict(model, np.nan_to_num(rows), np.array(targets), cv=PredefinedSplit(folds))


def _classify_pictures(clues: Sequence[Clues], answers: Sequence[Answer]) -> list[list[Answer]]:
    from sklearn.ensemble import RandomForestClassifier

    # A forest costs by the tree however few the samples, and few samples support only a few trees.
    trees = min(80, 5 + len(clues) // 10)
    model = RandomForestClassifier(trees, min_samples_leaf=5, max_features=0.5, random_state=0)
    found = _held_out(model, np.array([clue.features for clue in clues]), answers, _folds(answers))
    return [[guess] for guess in found.tolist()]


def _rank_candidates(clues: Sequence[Clues], answers: Sequence[Answer]) -> list[list[Answer]]:
    from sklearn.ensemble import HistGradientBoostingRegressor

    rounds = min(60, 5 + len(clues) // 10)
    model = HistGradientBoostingRegressor(
        max_iter=rounds, max_leaf_nodes=15, max_bins=63, early_stopping=False, random_state=0
    )
    rows = np.concatenate([_among_rivals(clue) for clue in clues])
    is_answer = [
        float(option == answer) for clue, answer in zip(clues, answers, strict=True) for option in clue.offered
    ]
    folds = _folds(answers).repeat([len(clue.offered) for clue in clues])
    scores = iter(_held_out(model, rows, is_answer, folds))
    return [least({option: -next(scores) for option in clue.offered}) for clue in clues]


def _among_rivals(clue: Clues) -> NDArray[Any]:
    """Each candidate's features, how they stand among the others', and its letter. Most leaks are comparisons."""
    own = np.nan_to_num(clue.features).astype(float).clip(-1e30, 1e30)
    rank = np.sign(own[:, None] - own).sum(axis=1)
    alike = (own[:, None] == own).sum(axis=1)
    letter = np.argsort(np.argsort(clue.offered))
    return np.column_stack([own, own - own.mean(axis=0), rank, alike, letter])
