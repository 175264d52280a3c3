"""Grounded visual-reasoning tasks whose annotations match the ink.

Public are the names in `__all__`, the commands, and `trueink.authoring`, `.integrations` and `.testing`.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from trueink._version import __version__
from trueink.errors import DataError, Error, GenerationError, UsageError

if TYPE_CHECKING:
    from trueink.checks.golden.check import golden_cases
    from trueink.dataset import Curriculum, open_dataset, stream
    from trueink.engine.generate import generate
    from trueink.engine.registry import list_tasks
    from trueink.records.sample import Sample
    from trueink.scoring import score

__all__ = [
    "Curriculum",
    "DataError",
    "Error",
    "GenerationError",
    "Sample",
    "UsageError",
    "__version__",
    "generate",
    "golden_cases",
    "list_tasks",
    "open_dataset",
    "score",
    "stream",
]

# Loaded on first use, so that a reward worker never imports Cairo, Shapely or PyArrow.
_HOMES = {
    "Curriculum": "dataset",
    "Sample": "records.sample",
    "generate": "engine.generate",
    "golden_cases": "checks.golden.check",
    "list_tasks": "engine.registry",
    "open_dataset": "dataset",
    "score": "scoring",
    "stream": "dataset",
}


def __dir__() -> list[str]:
    return __all__


if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        if name not in _HOMES:
            raise AttributeError(f"module 'trueink' has no attribute {name!r}")
        globals()[name] = getattr(import_module(f"trueink.{_HOMES[name]}"), name)
        return globals()[name]
