"""Text that wraps, aligns and fits. `Mark.text` reads a paragraph back whole."""

from typing import Literal

from trueink.errors import Reject
from trueink.kit.look import Look
from trueink.picture import Box, Element, Font, group

Align = Literal["left", "centre", "right"]
# From one line to the next, in capital heights. It keeps descenders clear of the line below.
LEADING = 1.7


def wrap(words: str, font: Font, size: float, width: float) -> list[str]:
    """Lines no wider than `width`, but for a single word that is wider by itself."""
    lines: list[str] = []
    for word in words.split():
        if lines and font.width(f"{lines[-1]} {word}", size) <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


def height_of(lines: int, size: float) -> float:
    """From the top of the first line's capitals to the baseline of the last."""
    return size * (1 + LEADING * (lines - 1))


def fits(words: str, font: Font, size: float, width: float, height: float) -> bool:
    lines = wrap(words, font, size, width)
    return height_of(len(lines), size) <= height + 1e-6 and all(font.width(line, size) <= width for line in lines)


def paragraph(
    look: Look,
    words: str,
    box: Box,
    size: int,
    role: str,
    fill: str = "",
    *,
    align: Align = "centre",
    down: float = 0.5,
    least_size: int | None = None,
    id: str = "",
) -> Element:
    """The words wrapped in `box`, shrunk as far as `least_size` at need. It rejects the look if they cannot fit.

    `down` is the share of the spare height that lies above them: 0 for the top, and 1 for the bottom.
    """
    if not words.strip():
        raise ValueError(f"The {role} text {id!r} is empty.")
    sizes = range(size, (least_size or size) - 1, -1)
    fitted = next((each for each in sizes if fits(words, look.font, each, box.width, box.height)), None)
    if fitted is None:
        raise Reject(f"{role} text does not fit")
    lines = wrap(words, look.font, fitted, box.width)
    x = {"left": box.x0, "centre": box.centre[0], "right": box.x1}[align]
    y = box.y0 + down * (box.height - height_of(len(lines), fitted)) + fitted / 2
    if len(lines) == 1:
        return look.text(lines[0], (x, y), fitted, role, fill, align=align, id=id)
    rows = [(line, (x, y + row * LEADING * fitted)) for row, line in enumerate(lines)]
    return group((look.text(line, at, fitted, role, fill, align=align) for line, at in rows), id=id)
