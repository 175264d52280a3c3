"""A learned search for leaks that nobody thought of: can a model find the answer with the cue withheld?"""

import warnings
from collections.abc import Sequence
from importlib.util import find_spec
from typing import Any

import numpy as np
from numpy.typing import NDArray

from trueink.checks.audit.observe import Observation
from trueink.protocol.shortcuts import most

NO_SKLEARN = "the learned probe needs scikit-learn: pip install 'trueink[audit]'"
_FOLDS = 5
FEWEST_SAMPLES = 2 * _FOLDS


def can_probe() -> bool:
    return find_spec("sklearn") is not None


def guesses(seen: Sequence[Observation]) -> list[Any]:
    """For each sample, the guess of a model that never saw it."""
    import sklearn.ensemble  # noqa: F401  (the limit below reaches only the thread pools that are loaded)
    from threadpoolctl import threadpool_limits  # type: ignore[import-untyped]

    with threadpool_limits(1):
        return _rank_options(seen) if seen[0].featured else _classify_pictures(seen)


def _folds(seen: Sequence[Observation]) -> NDArray[Any]:
    """Each sample's fold. Every answer is dealt evenly, or a model would learn to avoid the ones held out."""
    return np.argsort(np.argsort([repr(sample.answer) for sample in seen], kind="stable")) % _FOLDS


def _held_out(model: Any, rows: NDArray[Any], targets: Any, folds: NDArray[Any]) -> Any:
    """Each row's prediction by a model that saw no row of the same fold."""
    from sklearn.model_selection import PredefinedSplit, cross_val_predict

    return cross_val_predict(model, np.nan_to_num(rows), np.array(targets), cv=PredefinedSplit(folds))


def _classify_pictures(seen: Sequence[Observation]) -> list[Any]:
    from sklearn.ensemble import RandomForestClassifier

    # A forest costs by the tree however few the samples, and few samples support only a few trees.
    trees = min(40, 5 + len(seen) // 10)
    model = RandomForestClassifier(trees, min_samples_leaf=5, max_features=0.5, random_state=0)
    answers = list(dict.fromkeys(sample.answer for sample in seen))
    classes = [answers.index(sample.answer) for sample in seen]
    with warnings.catch_warnings(action="ignore", category=UserWarning):  # that a free answer has many classes
        found = _held_out(model, np.array([sample.features for sample in seen]), classes, _folds(seen))
    return [answers[index] for index in found.tolist()]


def _rank_options(seen: Sequence[Observation]) -> list[Any]:
    from sklearn.ensemble import HistGradientBoostingRegressor

    rounds = min(60, 5 + len(seen) // 10)
    model = HistGradientBoostingRegressor(
        max_iter=rounds, max_leaf_nodes=15, max_bins=63, early_stopping=False, random_state=0
    )
    rows = np.concatenate([_among_rivals(sample) for sample in seen])
    is_answer = [float(option == sample.answer) for sample in seen for option in sample.featured]
    folds = _folds(seen).repeat([len(sample.featured) for sample in seen])
    scores = iter(_held_out(model, rows, is_answer, folds))
    return [frozenset(most({option: next(scores) for option in sample.featured})) for sample in seen]


def _among_rivals(sample: Observation) -> NDArray[Any]:
    """Each option's features, how they stand among the others', and its letter. Most leaks are comparisons."""
    own = np.nan_to_num(np.asarray(sample.features, dtype=float)).clip(-1e30, 1e30)
    rank = np.sign(own[:, None] - own).sum(axis=1)
    alike = (own[:, None] == own).sum(axis=1)
    letter = np.argsort(np.argsort([str(option) for option in sample.featured]))
    return np.column_stack([own, own - own.mean(axis=0), rank, alike, letter])
