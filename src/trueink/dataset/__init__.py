"""Recipes, building, the stored format and exports."""

from trueink.dataset.reading import open_dataset
from trueink.dataset.streaming import stream

__all__ = ["open_dataset", "stream"]
