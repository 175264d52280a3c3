"""Which rows a site shows: an even share of each task, and within a task of each split."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import chain, zip_longest

from trueink.dataset.source import Place, Source


class Selection:
    """Is offered rows in order, and holds no more of each task and split than could be shown."""

    def __init__(self, limit: int) -> None:
        self._limit = limit
        self._held = defaultdict[tuple[bool, str], dict[str, list[Place]]](dict)

    def offer(self, place: Place, task: str, split: str, *, replied: bool = False) -> None:
        held = self._held[replied, task].setdefault(split, [])
        if len(held) < self._limit:
            held.append(place)

    def offer_all(self, source: Source) -> None:
        """Reads only the task column, and no further into a split than can make a difference."""
        for index, part in enumerate(source.parts):
            full = sum(len(splits.get(part.split, ())) == self._limit for splits in self._held.values())
            if not full or full < source.task_count:
                for number, task in enumerate(part.tasks()):
                    self.offer((index, number), task, part.split)

    def chosen(self) -> list[Place]:
        """In the source's order. A row without a reply is taken only when those with one run out."""
        ranked: list[Place] = []
        for wanted in (True, False):
            tasks = [splits for (replied, _), splits in self._held.items() if replied == wanted]
            ranked += _in_turns(_in_turns(splits.values()) for splits in tasks)
        return sorted(ranked[: self._limit])


def _in_turns(queues: Iterable[list[Place]]) -> list[Place]:
    return [place for place in chain.from_iterable(zip_longest(*queues)) if place]
