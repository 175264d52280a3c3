"""What one part of the audit is about."""

from dataclasses import dataclass

from trueink.engine.entry import Entry
from trueink.engine.request import Request
from trueink.protocol.shortcuts import Shortcut

LEVELS = (1, 3, 5)


@dataclass(frozen=True)
class Subject:
    """One query of one task, at one level."""

    entry: Entry
    query_id: str
    level: int

    def __str__(self) -> str:
        return f"{self.entry.id}, query {self.query_id}, level {self.level}"

    @property
    def shortcuts(self) -> list[Shortcut]:
        return [each for each in self.entry.task.all_shortcuts if not each.queries or self.query_id in each.queries]

    def request(self, seed: int) -> Request:
        return Request(self.entry, seed, self.level, {"query_id": self.query_id})
