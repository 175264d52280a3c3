"""Writes the parts of the docs that the product makes: the catalogue, and the README's picture."""

from pathlib import Path

from PIL import Image

import trueink
from trueink.engine.catalogue import markdown

DOCS = Path(__file__).parent
WIDTH, GAP = 1680, 12
ROWS = (
    (("intersection_nearest_label", 108, "snow"), ("code_output_label", 9, "paper")),
    (
        ("light_source_label", 0, "sky"),
        ("reference_distance_rank_label", 0, "slate"),
        ("hole_fill_piece_label", 5, "mint"),
    ),
)


def strip(row):
    """The row's samples at one height, side by side."""
    samples = [trueink.generate(task, seed, params={"theme": theme, "font": "open-sans"}) for task, seed, theme in row]
    sizes = [sample.image().size for sample in samples]
    height = (WIDTH - GAP * (len(row) - 1)) / sum(w / h for w, h in sizes)
    image, x = Image.new("RGB", (WIDTH, round(height)), "white"), 0
    for sample, (_, own_height) in zip(samples, sizes, strict=True):
        tile = sample.image(height / own_height)
        image.paste(tile, (x, 0))
        x += tile.width + GAP
    return image


top, bottom = map(strip, ROWS)
gallery = Image.new("RGB", (WIDTH, top.height + GAP + bottom.height), "white")
gallery.paste(top)
gallery.paste(bottom, (0, top.height + GAP))
gallery.save(DOCS / "images" / "scenes.png", optimize=True)
(DOCS / "catalogue.md").write_text(markdown(), encoding="utf-8")
