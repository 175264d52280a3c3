"""Recipes, building, the stored format and exports."""

from trueink.dataset.planning.curriculum import Curriculum
from trueink.dataset.planning.streaming import stream
from trueink.dataset.storage.reading import open_dataset

__all__ = ["Curriculum", "open_dataset", "stream"]
