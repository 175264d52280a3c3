"""Text as outlines from the fonts that packages carry, so that no system font is ever involved."""

from functools import cache, lru_cache
from itertools import accumulate
from pathlib import Path
from typing import Literal

import numpy as np

from trueink.errors import DataError, UsageError
from trueink.picture.element import Element, certify, path
from trueink.picture.outline import Outline, Point, polar
from trueink.resources import FONTS, SYMBOL_FONT

_TRACKING = 0.02
_TO_CENTRE = {"left": 0.5, "centre": 0.0, "right": -0.5}


class Font:
    """One face. Its outlines are measured in capital heights, with y down and the baseline at 0."""

    def __init__(self, file: Path) -> None:
        from fontTools.ttLib import TTFont, TTLibError

        self.name = file.parent.name
        try:
            face = TTFont(file)
        except TTLibError as error:
            raise DataError(f"{file} is not a font: {error}.") from None
        if "glyf" in face:  # Numbers serve as names, and working out the real ones takes most of the loading time.
            face.setGlyphOrder([str(number) for number in range(face["maxp"].numGlyphs)])
        self._glyph_names = face.getBestCmap()
        self._glyph_set = face.getGlyphSet()
        self._glyphs: dict[str, tuple[Outline, float]] = {}
        self.cap_height = self.glyph("H")[0].hull_box.height

    def glyph(self, character: str) -> tuple[Outline, float]:
        """The outline and advance of a character, in font units. A symbol that the face lacks is borrowed."""
        if character not in self._glyphs:
            own = self._glyph_names.get(ord(character))
            self._glyphs[character] = self._borrow(character) if own is None else self._trace(own)
        return self._glyphs[character]

    def _borrow(self, character: str) -> tuple[Outline, float]:
        symbols = load_font(SYMBOL_FONT)
        if ord(character) not in symbols._glyph_names:
            raise UsageError(f"The font {self.name!r} has no glyph for {character!r}.")
        outline, advance = symbols.glyph(character)
        scale = self.cap_height / symbols.cap_height
        return outline.placed(scale=scale), advance * scale

    def _trace(self, glyph_name: str) -> tuple[Outline, float]:
        from fontTools.pens.basePen import BasePen

        steps: list[tuple[str, tuple[Point, ...]]] = []

        class Tracer(BasePen):  # type: ignore[misc]
            """BasePen resolves components, and turns TrueType's quadratic curves into cubic ones."""

            def _moveTo(self, *points: Point) -> None:
                steps.append(("M", points))

            def _lineTo(self, *points: Point) -> None:
                steps.append(("L", points))

            def _curveToOne(self, *points: Point) -> None:
                steps.append(("C", points))

            def _closePath(self) -> None:
                if steps[-1][0] == "M":  # a lone point, which leaves no ink
                    steps.pop()
                else:
                    steps.append(("Z", ()))

        glyph = self._glyph_set[glyph_name]
        glyph.draw(Tracer(self._glyph_set))
        xy = np.array([point for _, points in steps for point in points], dtype=float).reshape(-1, 2)
        return Outline("".join(op for op, _ in steps), xy * (1, -1)), glyph.width

    def width(self, words: str, size: float) -> float:
        """The width of the ink when capitals are `size` tall."""
        return _set_line(self, words)[1] * size


@cache
def load_font(name: str, own_fonts: Path | None = None) -> Font:
    """A package's `own_fonts` come first, so that no font that we add later can change its samples."""
    folders = [fonts / name for fonts in (own_fonts, FONTS) if fonts]
    for folder in folders:
        if files := sorted(folder.glob("*.[oOtT][tT][fF]")):
            return _font_in(files[0])
    raise DataError(f"There is no font {name!r}. Put its .ttf or .otf file in {folders[0]}.")


_font_in = cache(Font)


@lru_cache(maxsize=4096)
def _set_line(font: Font, words: str) -> tuple[Outline, float]:
    """The words with capitals 1 tall and centred on the origin, and their width."""
    outlines, advances = zip(*map(font.glyph, words), strict=True)
    starts = accumulate((advance / font.cap_height + _TRACKING for advance in advances[:-1]), initial=0.0)
    line = Outline.join(outlines)
    xy = line.xy / font.cap_height
    x, y = xy.T
    x += np.repeat(list(starts), [len(outline.xy) for outline in outlines])
    left, right = float(x.min()), float(x.max())
    x -= (left + right) / 2
    y += 0.5
    return Outline(line.ops, xy), right - left


def text(
    words: str,
    at: Point,
    font: Font,
    size: float,
    fill: str,
    *,
    role: str,
    align: Literal["left", "centre", "right"] = "centre",
    turn: float = 0,
    id: str = "",
) -> Element:
    """One path of `words` with capitals `size` tall, whose middle line starts, is centred or ends at `at`.

    The engine checks every such path for size and contrast, and reports the result under its `role`.
    """
    if not words.strip():
        raise ValueError(f"The {role} text {id!r} is empty.")
    outline, width = _set_line(font, words)
    centre = polar(at, _TO_CENTRE[align] * width * size, turn)
    inked = path(outline.placed(centre, size, turn), fill, id=id)
    return certify(inked, text=words, role=role, cap_height=f"{size:.4g}")
