"""The format `openai-batch`: requests for a chat completion, as JSON Lines in data/<split>/."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby

from trueink.dataset.export.format import Export, Format, Part
from trueink.dataset.export.trainer_config import split_folder
from trueink.dataset.storage.card import render
from trueink.dataset.storage.rows import compact
from trueink.records.trainer_rows import ROWS, UNNAMED_MODEL, Item

# What OpenAI takes in one batch.
MAX_BYTES = 200 * 10**6
MAX_REQUESTS = 50_000


class _Files:
    """Numbers the files of a part. A new one starts at a limit, or where an id would repeat, which a batch refuses."""

    def __init__(self) -> None:
        self.number, self.size = 0, 0
        self.ids: set[str] = set()

    def number_for(self, request: tuple[str, str]) -> int:
        id, line = request
        if self.ids and (id in self.ids or len(self.ids) == MAX_REQUESTS or self.size + len(line) > MAX_BYTES):
            self.number, self.size, self.ids = self.number + 1, 0, set()
        self.ids.add(id)
        self.size += len(line)
        return self.number


def _request(export: Export, item: Item) -> tuple[str, str]:
    row = ROWS["openai-batch"](item, None)
    row["body"]["model"] = export.request.model or UNNAMED_MODEL
    return row["custom_id"], compact(row) + "\n"


def _write(export: Export, part: Part, items: Iterable[Item]) -> None:
    folder = split_folder(export.folder, part.split)
    folder.mkdir(parents=True, exist_ok=True)
    for number, requests in groupby((_request(export, item) for item in items), _Files().number_for):
        with (folder / f"{export.part_stem(part)}-{number:03}.jsonl").open("w") as file:
            file.writelines(line for _, line in requests)


def _finish(export: Export, parts: Mapping[str, Sequence[None]]) -> None:
    text = render("exports/openai-batch/README.md.j2", export=export)
    (export.folder / "README.md").write_text(text, encoding="utf-8")


FORMAT = Format(_write, _finish)
