"""The format `coco`: a box and a mask for each element that has an id and can be seen."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass
from itertools import pairwise
from pathlib import Path
from typing import Any, TextIO

import numpy as np
from numpy.typing import NDArray

from trueink._version import __version__
from trueink.dataset.export.format import Export, Format, Part
from trueink.dataset.storage.card import render
from trueink.dataset.storage.rows import compact
from trueink.frames import parts
from trueink.picture.masks import runs, visible_part
from trueink.picture.reader import read_svg
from trueink.records.annotation import rounded
from trueink.records.trainer_rows import Item

_Entry = dict[str, Any]


@dataclass(frozen=True)
class _Written:
    """Files of JSON lines. An annotation has no id yet, and a category's name in place of its number."""

    images: Path
    annotations: Path
    categories: set[str]


def _write(export: Export, part: Part, items: Iterable[Item]) -> _Written:
    folder = export.folder / "images" / part.split
    folder.mkdir(parents=True, exist_ok=True)
    written = _Written(folder / f"{part.number}.images", folder / f"{part.number}.annotations", set())
    with written.images.open("w") as images, written.annotations.open("w") as annotations:
        for item in items:
            name = f"{export.row_stem(item)}.png"
            (folder / name).parent.mkdir(exist_ok=True)
            (folder / name).write_bytes(item.png)
            image = {"id": item.index + 1, "file_name": name, **{key: item.record[key] for key in ("width", "height")}}
            print(
                compact({**image, **item.labels, "prompt": item.prompt, "ground_truth": item.ground_truth}), file=images
            )
            for annotation in _annotations(item):
                written.categories.add(annotation["category_id"])
                print(compact({"image_id": image["id"], **annotation}), file=annotations)
    return written


def _annotations(item: Item) -> Iterator[_Entry]:
    picture, record = read_svg(item.svg), item.record
    width, height = size = record["width"], record["height"]
    witnesses = parts(record["annotation_gt"]["type"], record["witness_ids"])
    for id, element in picture.by_id.items():
        if element is picture.elements[0]:  # the background
            continue
        region = visible_part(picture, element)
        lengths = runs(picture, region, size)
        if not (area := int(lengths[1::2].sum())):
            continue
        box = np.multiply(region.bounds, (width / picture.width, height / picture.height) * 2)
        if id not in witnesses:  # A sliver too thin to show, left beside what hides it, must not stretch the box.
            shown = _bounds(lengths, height)
            box = box.clip(shown - 1, shown + 1)
        x0, y0, x1, y1 = box
        yield {
            "category_id": f"{record['scene_id']}/{kind_of(id)}",
            "bbox": rounded([x0, y0, x1 - x0, y1 - y0]),
            "area": area,
            "iscrowd": 0,
            "segmentation": {"size": [height, width], "counts": _packed(lengths.tolist())},
            "element_id": id,
            "witness": id in witnesses,
            "attributes": dict(element.facts),
        }


def _bounds(lengths: NDArray[np.int64], height: int) -> NDArray[np.int64]:
    """The box of the pixels in these runs."""
    ends = lengths.cumsum()
    (left, top), (right, bottom) = np.divmod(ends[:-1:2], height), np.divmod(ends[1::2] - 1, height)
    wraps = (left < right).any()  # from the foot of one column to the head of the next
    return np.array([left[0], 0 if wraps else top.min(), right[-1] + 1, height if wraps else bottom.max() + 1])


def kind_of(id: str) -> str:
    """An id less the words that tell one of a kind from another: `lamp-C` is a `lamp`, `lamp-C-pole` a `lamp-pole`."""

    def is_plain(word: str) -> bool:
        return word.replace("_", "").isalpha() and word.islower()

    words = id.split("-")
    return "-".join([words[0], *(word for before, word in pairwise(words) if is_plain(word) and not is_plain(before))])


def _packed(lengths: Sequence[int]) -> str:
    """COCO's text for run lengths. From the fourth on, each is given as its change from the last but one.

    A number takes five bits a character, lowest first, in two's complement. A sixth bit says that more follow.
    """
    codes = bytearray()
    for at, length in enumerate(lengths):
        number = length - lengths[at - 2] if at > 2 else length
        while not -16 <= number < 16:
            codes.append(48 + 32 + (number & 31))
            number >>= 5
        codes.append(48 + (number & 31))
    return codes.decode()


def _finish(export: Export, splits: Mapping[str, Sequence[_Written]]) -> None:
    names = sorted({name for written in splits.values() for part in written for name in part.categories})
    numbers = {name: number for number, name in enumerate(names, 1)}
    categories = [{"id": numbers[name], "name": name, "supercategory": name.partition("/")[0]} for name in names]
    degradation = export.request.degradation
    info = {"description": "trueink export", "version": __version__, "degrade": degradation and asdict(degradation)}
    (export.folder / "annotations").mkdir()
    for split, written in splits.items():
        annotations = (
            {"id": id, **entry, "category_id": numbers[entry["category_id"]]}
            for id, entry in enumerate(_taken(part.annotations for part in written), 1)
        )
        with (export.folder / "annotations" / f"instances_{split}.json").open("w") as file:
            file.write(f'{{"info":{compact(info)},"licenses":[]')
            _write_list(file, "categories", categories)
            _write_list(file, "images", _taken(part.images for part in written))
            _write_list(file, "annotations", annotations)
            file.write("}\n")
    (export.folder / "README.md").write_text(render("exports/coco/README.md.j2", export=export), encoding="utf-8")


def _taken(files: Iterable[Path]) -> Iterator[_Entry]:
    """The lines of these files, each of which is then removed."""
    for file in files:
        with file.open() as lines:
            yield from map(json.loads, lines)
        file.unlink()


def _write_list(file: TextIO, key: str, entries: Iterable[_Entry]) -> None:
    """An entry at a time, so that memory does not grow with the split."""
    file.write(f',\n"{key}":[')
    for number, entry in enumerate(entries):
        file.write(("," if number else "") + "\n" + compact(entry))
    file.write("]")


FORMAT = Format(_write, _finish)
