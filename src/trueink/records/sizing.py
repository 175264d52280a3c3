"""The size of an image: by a scale, or by a cap on its pixels."""

import math
from dataclasses import dataclass
from typing import ClassVar

from trueink.errors import UsageError, whole_number
from trueink.picture.raster import MAX_SIDE, MIN_SCALE, checked_size, scaled_size

DEFAULT_MULTIPLE = 28


@dataclass(frozen=True)
class Sizing:
    NAMES: ClassVar[tuple[str, str, str]] = ("scale", "max_pixels", "multiple")  # as messages spell the fields

    scale: float
    max_pixels: int | None
    multiple: int

    @classmethod
    def checked(
        cls, scale: float | None, max_pixels: int | None, multiple: int | None
    ) -> tuple[float, int | None, int]:
        """The fields for what a user gave, where None means not given."""
        scale_name, cap_name, multiple_name = cls.NAMES
        if scale is not None and max_pixels is not None:
            raise UsageError(f"{scale_name} and {cap_name} both set the size. Give one.")
        if multiple is not None and max_pixels is None:
            raise UsageError(f"{multiple_name} works only with {cap_name}. Add that, or leave it out.")
        return (
            1.0 if scale is None else scale,
            None if max_pixels is None else whole_number(cap_name, max_pixels, 1, 2**53),
            DEFAULT_MULTIPLE if multiple is None else whole_number(multiple_name, multiple, 1, MAX_SIDE),
        )

    def size_for(self, width: int, height: int) -> tuple[int, int]:
        if self.max_pixels is None:
            return scaled_size(width, height, self.scale)
        _, cap_name, multiple_name = self.NAMES
        if self.max_pixels < (least := math.ceil(width * height * MIN_SCALE**2)):
            raise UsageError(
                f"{cap_name} {self.max_pixels} would draw a {width}×{height} px picture below the limit of scale "
                f"{MIN_SCALE}. It needs at least {least}."
            )
        size = capped_size(width, height, self.max_pixels, self.multiple)
        if not all(size):
            raise UsageError(
                f"{multiple_name} {self.multiple} is longer than a side of the image would be. Give a smaller one."
            )
        return checked_size(*size)


def capped_size(width: int, height: int, max_pixels: int, multiple: int) -> tuple[int, int]:
    """The largest size within the cap and the picture's own, in whole multiples, that keeps the aspect.

    Both sides are rounded down, perhaps to 0. One is rounded up instead when that still fits and is the nearest to
    the aspect.
    """
    area = min(max_pixels, width * height)
    across, down = (math.isqrt(area * a // (b * multiple**2)) for a, b in ((width, height), (height, width)))
    sizes = [(across * multiple, down * multiple)]
    for w, h in (((across + 1) * multiple, down * multiple), (across * multiple, (down + 1) * multiple)):
        is_nearest = 2 * abs(w * height - h * width) <= multiple * max(width, height)
        if across and down and is_nearest and w * h <= area and w <= width and h <= height:
            sizes.append((w, h))
    return max(sizes, key=math.prod)
