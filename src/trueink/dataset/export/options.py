"""What an export is asked for: the images' size, the coordinate frame and the output mode."""

import math
from dataclasses import dataclass

from trueink.errors import UsageError, whole_number
from trueink.frames import frame_named, mode_named
from trueink.picture.raster import MAX_SIDE, MIN_SCALE, checked_size, scaled_size

DEFAULT_MULTIPLE = 28


@dataclass(frozen=True)
class Options:
    scale: float
    max_pixels: int | None
    multiple: int
    frame: str
    mode: str

    def size_for(self, width: int, height: int) -> tuple[int, int]:
        if self.max_pixels is None:
            return scaled_size(width, height, self.scale)
        return checked_size(*capped_size(width, height, self.max_pixels, self.multiple))


def checked_options(
    scale: float | None, max_pixels: int | None, multiple: int | None, frame: str, mode: str
) -> Options:
    if scale is not None and max_pixels is not None:
        raise UsageError("--scale and --max-pixels both set the size. Give one.")
    if multiple is not None and max_pixels is None:
        raise UsageError("--multiple works only with --max-pixels. Add that, or leave it out.")
    return Options(
        1.0 if scale is None else scale,
        None if max_pixels is None else whole_number("--max-pixels", max_pixels, 1, 2**53),
        DEFAULT_MULTIPLE if multiple is None else whole_number("--multiple", multiple, 1, MAX_SIDE),
        frame_named(frame).name,
        mode_named(mode),
    )


def capped_size(width: int, height: int, max_pixels: int, multiple: int) -> tuple[int, int]:
    """The largest size within the cap and the picture's own, in whole multiples, that keeps the aspect.

    Both sides are rounded down. One is rounded up instead when that still fits and is the nearest to the aspect.
    """
    if max_pixels < (least := math.ceil(width * height * MIN_SCALE**2)):
        raise UsageError(
            f"--max-pixels {max_pixels} would draw a {width}×{height} px picture below the limit of scale {MIN_SCALE}. "
            f"It needs at least {least}."
        )
    area = min(max_pixels, width * height)
    across, down = (math.isqrt(area * a // (b * multiple**2)) for a, b in ((width, height), (height, width)))
    if not across or not down:
        raise UsageError(f"--multiple {multiple} is longer than a side of the image would be. Give a smaller one.")

    sizes = [(across * multiple, down * multiple)]
    for w, h in (((across + 1) * multiple, down * multiple), (across * multiple, (down + 1) * multiple)):
        is_nearest = 2 * abs(w * height - h * width) <= multiple * max(width, height)
        if is_nearest and w * h <= area and w <= width and h <= height:
            sizes.append((w, h))
    return max(sizes, key=math.prod)
