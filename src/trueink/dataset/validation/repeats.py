"""Finds rows that have the same content. The hashes spill to disk, so memory stays flat however many there are."""

import sqlite3
from collections.abc import Iterable
from dataclasses import dataclass

_EXAMPLES = 10


@dataclass(frozen=True)
class Repeats:
    """Rows whose content is in an earlier row of their own split, and of another; and where some of them are."""

    within_splits: int
    across_splits: int
    examples: list[list[str]]


class Contents:
    def __init__(self) -> None:
        self._db = sqlite3.connect("")  # a temporary file
        self._db.execute("create table seen (hash blob, split text, shard text, row integer)")

    def add(self, split: str, shard: str, hashes: Iterable[tuple[int, bytes]]) -> None:
        self._db.executemany("insert into seen values (?, ?, ?, ?)", ((h, split, shard, row) for row, h in hashes))

    def repeats(self) -> Repeats:
        self._db.execute("create index by_hash on seen (hash)")
        repeated = "select hash, count(*) n, count(distinct split) splits from seen group by hash having n > 1"
        within, across = self._db.execute(f"select total(n - splits), total(splits - 1) from ({repeated})").fetchone()
        some = self._db.execute(f"{repeated} order by splits desc, hash limit {_EXAMPLES}").fetchall()
        places = "select shard || ', row ' || row from seen where hash = ? order by shard, row limit 5"
        examples = [[place for (place,) in self._db.execute(places, found[:1])] for found in some]
        return Repeats(int(within), int(across), examples)

    def close(self) -> None:
        self._db.close()
