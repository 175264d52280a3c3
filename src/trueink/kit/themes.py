"""Themes, which are data in templates/themes/, and the colours that prompts name."""

import json
from dataclasses import dataclass
from functools import cache

from trueink.picture.paint import luminance
from trueink.resources import FONTS, SYMBOL_FONT, TEMPLATES

NAMED_COLORS = {
    "red": "#E63232",
    "blue": "#2D75E6",
    "green": "#37B94B",
    "yellow": "#D4C21E",
    "orange": "#EE881A",
    "purple": "#963ACA",
    "brown": "#887044",
    "cyan": "#34C4E0",
    "magenta": "#D02C91",
    "maroon": "#963644",
}

ALL_THEMES = tuple(sorted(file.stem for file in (TEMPLATES / "themes").glob("*.json")))
ALL_FONTS = tuple(sorted(folder.name for folder in FONTS.iterdir() if folder.is_dir() and folder.name != SYMBOL_FONT))
# Seeds draw from these frozen sets. A theme or font added later can be pinned, and redraws no sample.
THEME_SET_1 = ("paper", "snow", "mint", "sky", "blush", "lavender", "slate", "charcoal", "midnight", "forest")
FONT_SET_1 = (
    *("b612", "caladea", "clear-sans", "comic-neue", "go"),
    *("karla", "league-spartan", "open-sans", "roboto", "roboto-slab"),
)


@dataclass(frozen=True)
class Theme:
    """`ink` and `accent` read on the page, a panel and a card, and `ink` on every tint too."""

    page: str
    panel: str
    card: str
    ink: str
    line: str
    accent: str
    on_accent: str
    tints: list[str]
    floor: str
    shadow: str

    @property
    def dark(self) -> bool:
        return luminance(self.page) < luminance(self.ink)


@cache
def load_theme(name: str) -> Theme:
    return Theme(**json.loads((TEMPLATES / "themes" / f"{name}.json").read_text(encoding="utf-8-sig")))
