"""The `d` attribute, written and parsed for a whole picture at a time."""

import re
from collections.abc import Sequence

import numpy as np

from trueink.picture.geometry import commands
from trueink.picture.outline import Array, Outline

COORDINATE_LIMIT = 10_000

# A number is three words of text, padded with NULs: all that leads it, its whole part and its fraction.
_WHOLES = np.arange(COORDINATE_LIMIT).astype("S4").view(np.uint32)
_FRACTIONS = np.array([f".{n:02}".rstrip("0").rstrip(".") for n in range(100)], dtype="S4").view(np.uint32)
_GRAMMAR = re.compile(rb"(?:(?:M[LC]++Z?+)++\|)++")
_LETTERS_TO_SPACES = bytes.maketrans(b"MLCZ|", b"     ")


def write(joined: Outline, lengths: Sequence[int]) -> list[str]:
    """The path data of outlines that are joined into one, given how many commands each has."""
    if not lengths:
        return []
    values = joined.xy.ravel()
    if not np.abs(values).max() < COORDINATE_LIMIT:
        raise ValueError(f"An outline has a coordinate that is not a number under {COORDINATE_LIMIT}.")
    letters, counts = commands(joined.ops)
    first_number = 2 * (counts.cumsum() - counts)
    starts = np.cumsum(lengths[:-1], dtype=np.intp)
    whole, fraction = np.divmod(np.rint(np.abs(values) * 100).astype(np.int32), 100)

    words = np.zeros((len(values) + 1, 3), dtype=np.uint32)
    words[:-1, 1], words[:-1, 2] = _WHOLES[whole], _FRACTIONS[fraction]
    lead = words.view(np.uint8)
    lead[first_number[counts == 0], 0] = ord("Z")
    lead[first_number[starts], 1] = ord("|")
    lead[:-1, 2] = ord(" ")
    lead[first_number[counts > 0], 2] = letters[counts > 0]
    lead[np.flatnonzero(values < 0), 3] = ord("-")
    return words.tobytes().translate(None, b"\0").decode().split("|")


def parse(data: Sequence[str]) -> tuple[list[str], Outline] | None:
    """Each path's command letters, and all paths as one outline; None unless they are as `write` spells them."""
    source = ("|".join(data) + "|").encode(errors="replace")
    skeleton = source.translate(None, b"0123456789.-")
    ops = skeleton.translate(None, b" ")
    if not _GRAMMAR.fullmatch(ops) or ops.count(b"|") != len(data):
        return None
    if skeleton != ops.replace(b"M", b"M ").replace(b"L", b"L ").replace(b"C", b"C     "):
        return None
    numbers = _numbers(source)
    if numbers is None:
        return None
    letters = ops.decode().split("|")[:-1]
    return letters, Outline("".join(letters), numbers.reshape(-1, 2))


def _numbers(source: bytes) -> Array | None:
    """The number after each M, L, C and space, read as a whole number of hundredths: far quicker than as a float."""
    text = np.frombuffer(source, dtype=np.uint8)
    breaks = np.flatnonzero((text > ord("9")) | (text == ord(" ")))
    lengths, leads = np.diff(breaks) - 1, text[breaks[:-1]] < ord("Z")
    if breaks[0] != 0 or lengths.max() > len("-9999.99") or not np.array_equal(lengths > 0, leads):
        return None
    first, last = breaks[:-1][leads] + 1, breaks[1:][leads] - 1
    tenths, hundredths = text[last - 1] == ord("."), text[last - 2] == ord(".")
    # Every sign leads a number, every point has one or two digits after it, and no number has two points.
    marks = np.count_nonzero(text[first] == ord("-")) + np.count_nonzero(tenths | hundredths)
    if text[last].min() < ord("0") or marks != np.count_nonzero((text == ord("-")) | (text == ord("."))):
        return None
    digits = np.fromstring(source.translate(_LETTERS_TO_SPACES, b"."), dtype=np.int32, sep=" ")
    numbers: Array = digits / (1 + 9 * tenths + 99 * hundredths)
    return numbers if np.abs(numbers).max() < COORDINATE_LIMIT else None
