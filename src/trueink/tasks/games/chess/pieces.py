"""The sets of chessmen. Each is drawn about the origin, on a square that is 100 wide."""

import re
from typing import NamedTuple

import numpy as np

from trueink.picture import Outline


class Piece(NamedTuple):
    """`body` is its silhouette, and `lines` what is engraved on it."""

    body: Outline
    lines: Outline


class PieceSet(NamedTuple):
    """`scale` is the pieces' size, and `on_discs` whether each is printed on a round counter."""

    shapes: dict[str, Piece]
    scale: float = 1.0
    on_discs: bool = False


def _drawn(data: str) -> Outline:
    numbers = np.array(re.findall(r"-?[\d.]+", data), dtype=float)
    return Outline("".join(re.findall(r"[MLCZ]", data)), numbers.reshape(-1, 2))


def _turned(profile: str, lines: str) -> Piece:
    """A piece from a lathe, by its right half from the top down."""
    half = _drawn(profile)
    points = np.concatenate([half.xy, half.xy[-2::-1] * (-1, 1)])
    return Piece(Outline(half.ops + half.ops[:0:-1] + "Z", points), _drawn(lines))


_FOOT = "C 26 27 28 30 28 33 L 28 38 L 0 38"
_BANDS = "M -18 15 C -8 11 8 11 18 15 M -19 26 C -8 23 8 23 19 26"
_CLASSIC = {
    "k": _turned(
        "M 0 -43 L 3.5 -43 L 3.5 -37 L 9.5 -37 L 9.5 -30 L 3.5 -30 L 3.5 -24 C 7 -22 8 -19 8 -15 "
        f"C 18 -23 34 -19 34 -5 C 34 4 26 9 21 15 C 20 19 20 21 22 25 {_FOOT}",
        f"M 7 -12 C 5 -5 1 0 0 11 M -7 -12 C -5 -5 -1 0 0 11 {_BANDS}",
    ),
    "q": _turned(
        "M 0 -41 C 6 -41 6.5 -33 2.5 -32 L 7.5 -7 L 16 -27 C 11 -31 15 -37 19 -36 C 24 -35 24 -28 20 -27 L 19 -3 "
        f"L 31 -17 C 28 -22 32 -27 36 -25 C 41 -23 39 -16 34.5 -15.5 L 22 14 C 20 18 20 21 22 25 {_FOOT}",
        _BANDS,
    ),
    "r": _turned(
        "M 0 -33 L 5.5 -33 L 5.5 -25 L 13 -25 L 13 -33 L 23 -33 L 23 -17 L 15 -10 C 15 2 16 12 18 20 L 23 24 "
        "L 23 29 L 28 30 L 28 38 L 0 38",
        "M -19 -17 L 19 -17 M -12 -10 L 12 -10 M -15 20 L 15 20 M -20 29 L 20 29",
    ),
    "b": _turned(
        "M 0 -42 C 3 -42 5 -40 5 -37.5 C 5 -36 4 -34.5 3 -33.5 C 11 -27 18 -18 18 -9 C 18 -3 14 1 10 4 L 16 6 "
        f"L 16 10 L 8 11 C 8 17 13 22 21 25 {_FOOT}",
        "M 8 -22 L -1 -9 M -8 4 L 8 4 M -6 11 L 6 11 M -22 29 L 22 29",
    ),
    "n": Piece(
        _drawn(
            "M -23 38 L -23 33 C -23 29 -20 27 -16 25 C -16 14 -4 9 -1 -4 C -6 0 -12 0 -16 3 C -19 6 -21 10 -25 9 "
            "C -30 8 -35 4 -33 -1 C -28 -9 -23 -17 -19 -23 C -17 -26 -15 -28 -12 -29 L -13 -39 L -4 -32 L 1 -39 "
            "L 4 -31 C 23 -27 30 -5 24 25 C 28 27 29 30 29 33 L 29 38 Z"
        ),
        _drawn("M -15 -17 L -11 -20 M -27 1 L -26 0 M 6 -23 C 18 -17 21 0 18 20 M -17 29 L 23 29"),
    ),
    "p": _turned(
        "M 0 -27 C 7 -27 11.5 -22 11.5 -16 C 11.5 -12 9.5 -9 7 -7 C 12 -6 15 -4 15 -1 L 15 1 L 7 1 "
        "C 7 12 11 20 18 25 C 22 27 23 30 23 33 L 23 38 L 0 38",
        "M -5 1 L 5 1 M -17 29 L 17 29",
    ),
}

_PLINTH, _GROOVE = "L 26 27 L 26 37 L 0 37", "M -20 27 L 20 27"
_ANGULAR = {
    "k": _turned(
        f"M 0 -42 L 5 -42 L 5 -34 L 13 -34 L 13 -25 L 5 -25 L 5 -16 L 28 -16 L 16 27 {_PLINTH}",
        f"M -20 -6 L 20 -6 {_GROOVE}",
    ),
    "q": _turned(f"M 0 -40 L 8 -10 L 20 -33 L 20 -5 L 36 -20 L 18 27 {_PLINTH}", f"M -19 13 L 19 13 {_GROOVE}"),
    "r": _turned(
        f"M 0 -31 L 5 -31 L 5 -21 L 14 -21 L 14 -31 L 24 -31 L 24 -10 L 17 -6 L 17 27 {_PLINTH}",
        f"M -14 -6 L 14 -6 {_GROOVE}",
    ),
    "b": _turned(f"M 0 -40 L 20 -8 L 8 8 L 15 27 {_PLINTH}", f"M 7 -20 L -2 -7 M -5 8 L 5 8 {_GROOVE}"),
    "n": Piece(
        _drawn(
            "M -26 37 L -26 27 L -17 27 L -1 -3 L -23 6 L -32 -5 L -11 -28 L -9 -39 L 1 -30 L 15 -25 L 25 -4 "
            "L 21 27 L 26 27 L 26 37 Z"
        ),
        _drawn(f"M -12 -16 L -8 -18 M 10 -18 L 17 -3 L 15 18 {_GROOVE}"),
    ),
    "p": _turned("M 0 -22 C 16 -22 18 -1 6 3 L 13 27 L 21 27 L 21 37 L 0 37", "M -11 27 L 11 27"),
}

SETS = {
    "classic": PieceSet(_CLASSIC),
    "angular": PieceSet(_ANGULAR),
    "counters": PieceSet(_CLASSIC, 0.76, on_discs=True),
}
