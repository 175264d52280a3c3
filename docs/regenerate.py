"""Writes the pages and pictures that the product makes. Given names of scenes, it draws only their pictures."""

import sys
from itertools import cycle

from pages import DOCS, scenes, write_pages
from PIL import Image

import trueink

WIDTH, GAP = 1680, 12
SHOWN = ((1, "snow"), (3, "paper"), (5, "slate"))
# The README's picture, row by row: task, seed and theme.
OVERVIEW = (
    (
        ("multiseries/segment_readout_value", 3, "snow"),
        ("street/intersection_nearest_label", 108, "snow"),
        ("metro/fewest_transfers_count", 4, "snow"),
        ("analog_meter/needle_difference_value", 2, "slate"),
        ("library/filtered_book_in_section_count", 3, "paper"),
    ),
    (
        ("form/line_total_value", 3, "paper"),
        ("chess/pinned_piece_count", 2, "paper"),
        ("circle_theorem/two_circle_angle_value", 4, "mint"),
        ("dashboard/share_times_total_value", 1, "snow"),
        ("maze/items_on_path_order", 2, "mint"),
        ("tangled_lines/bead_order", 1, "slate"),
    ),
    (
        ("workspace/slider_value", 4, "slate"),
        ("voxel_cube/cube_count", 1, "sky"),
        ("named_field/multi_attribute_or_count", 0, "paper"),
        ("logic_gate_circuit/output_bits", 2, "lavender"),
        ("sokoban/dead_box_count", 3, "paper"),
    ),
)


def strip(samples):
    """The samples at one height, side by side."""
    sizes = [(record["width"], record["height"]) for record in (sample.record() for sample in samples)]
    height = (WIDTH - GAP * (len(samples) - 1)) / sum(w / h for w, h in sizes)
    image, x = Image.new("RGB", (WIDTH, round(height)), "white"), 0
    for sample, (_, own_height) in zip(samples, sizes, strict=True):
        tile = sample.image(height / own_height)
        image.paste(tile, (x, 0))
        x += tile.width + GAP
    return image


def draw_scene(tasks):
    picks = zip(cycle(tasks[:: max(1, len(tasks) // len(SHOWN))]), SHOWN, strict=False)
    image = strip([trueink.generate(entry.id, level, level, {"theme": theme}) for entry, (level, theme) in picks])
    (DOCS / "images" / "scenes").mkdir(exist_ok=True)
    image.quantize(dither=Image.Dither.NONE).save(DOCS / "images" / "scenes" / f"{tasks[0].scene}.png", optimize=True)


def draw_overview():
    rows = [strip([trueink.generate(task, seed, params={"theme": t}) for task, seed, t in row]) for row in OVERVIEW]
    image, y = Image.new("RGB", (WIDTH, sum(row.height + GAP for row in rows) - GAP), "white"), 0
    for row in rows:
        image.paste(row, (0, y))
        y += row.height + GAP
    image.save(DOCS / "images" / "scenes.png", optimize=True)


named = sys.argv[1:]
if unknown := set(named) - {tasks[0].scene for tasks in scenes()}:
    sys.exit(f"There is no scene {unknown.pop()!r}.")
for tasks in scenes():
    if not named or tasks[0].scene in named:
        draw_scene(tasks)
if not named:
    draw_overview()
write_pages()
