"""Which rows a site shows: an even share of each task, a sample for each bar of the chart, and wrong replies first."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from itertools import chain, zip_longest
from typing import TypeVar

from trueink.dataset.source import Draw, Place, Source

DEFAULT_LIMIT = 500
_MIDDLE_LEVEL = 3

_Item = TypeVar("_Item")


class Standing(IntEnum):
    """How the models fared on a row, from the most worth showing to the least."""

    WRONG = 0
    RIGHT = 1
    NO_REPLY = 2

    @classmethod
    def of(cls, accuracies: Iterable[float | None]) -> "Standing":
        return min((cls(each == 1) for each in accuracies if each is not None), default=cls.NO_REPLY)


@dataclass
class _Family:
    """A sample and its twins, which follow it and have its draw. They are shown together or not at all."""

    split: str
    draw: Draw
    standing: Standing = Standing.NO_REPLY
    places: list[Place] = field(default_factory=list)


class Selection:
    """Is offered rows in order, and holds no more of each kind than could be shown.

    With no limit it takes `DEFAULT_LIMIT` rows, or as many as one family of every task needs.
    """

    def __init__(self, limit: int | None) -> None:
        self._limit, self._room = limit, limit or DEFAULT_LIMIT
        self._held = defaultdict[Hashable, list[_Family]](list)
        self._open: _Family | None = None

    def offer(self, place: Place, split: str, draw: Draw, standing: Standing = Standing.NO_REPLY) -> None:
        if not self._open or (self._open.split, self._open.draw) != (split, draw):
            self._close()
        family = self._open = self._open or _Family(split, draw)
        family.places.append(place)
        family.standing = min(family.standing, standing)

    def offer_all(self, source: Source) -> None:
        """Reads no records, and no further into a split than can make a difference."""
        offered = defaultdict[str, Counter[str]](Counter)
        for index, part in enumerate(source.parts):
            full = sum(rows >= self._room for rows in offered[part.split].values())
            if not full or full < source.task_count:
                for number, draw in enumerate(part.draws()):
                    self.offer((index, number), part.split, draw)
                    offered[part.split][draw.task] += 1

    def chosen(self) -> list[Place]:
        """In the source's order."""
        self._close()
        ranked = self._ranked()
        largest = max((len(family.places) for family in ranked), default=1)
        limit = self._limit or max(DEFAULT_LIMIT, largest * len({family.draw.task for family in ranked}))
        places: list[Place] = []
        for family in ranked:
            if not places or len(places) + len(family.places) <= limit:
                places += family.places[:limit]
        return sorted(places)

    def _close(self) -> None:
        if family := self._open:
            held = self._held[family.standing, family.split, family.draw.task, family.draw.level]
            if len(held) < self._room:
                held.append(family)
        self._open = None

    def _ranked(self) -> list[_Family]:
        """One for each task and level that has replies, then the rest of each standing in turn."""
        # The middle level shows a task best, where there is room for only one.
        families = sorted(chain(*self._held.values()), key=lambda family: abs(family.draw.level - _MIDDLE_LEVEL))
        wrong, right, no_reply = (_spread([f for f in families if f.standing == each]) for each in Standing)
        bars = _grouped(wrong + right, lambda family: (family.draw.task, family.draw.level))
        firsts = _in_turns(_by_task([bar[0] for bar in bars]))
        return list({id(family): family for family in chain(firsts, wrong, right, no_reply)}.values())


def _spread(families: Sequence[_Family]) -> list[_Family]:
    """In an order of which any beginning is even over the tasks, their splits and their levels."""

    def over_levels(split: Sequence[_Family]) -> list[_Family]:
        return _in_turns(_grouped(split, lambda family: family.draw.level))

    splits = (_grouped(task, lambda family: family.split) for task in _by_task(families))
    return _in_turns(_in_turns(map(over_levels, each)) for each in splits)


def _by_task(families: Sequence[_Family]) -> list[list[_Family]]:
    """Every scene's first task comes before any second one."""
    tasks = _grouped(families, lambda family: family.draw.task)
    return _in_turns(_grouped(tasks, lambda task: task[0].draw.task.rpartition("__")[0]))


def _grouped(items: Iterable[_Item], key: Callable[[_Item], Hashable]) -> list[list[_Item]]:
    groups = defaultdict[Hashable, list[_Item]](list)
    for item in items:
        groups[key(item)].append(item)
    return list(groups.values())


def _in_turns(queues: Iterable[Iterable[_Item]]) -> list[_Item]:
    return [item for item in chain.from_iterable(zip_longest(*queues)) if item is not None]
