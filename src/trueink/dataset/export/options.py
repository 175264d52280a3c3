"""What a command is asked for: the images' size, the coordinate frame and the output mode."""

from dataclasses import dataclass

from trueink.frames import frame_named, mode_named
from trueink.records.sizing import Sizing


@dataclass(frozen=True)
class Options(Sizing):
    NAMES = ("--scale", "--max-pixels", "--multiple")

    frame: str
    mode: str


def checked_options(
    scale: float | None, max_pixels: int | None, multiple: int | None, frame: str, mode: str
) -> Options:
    return Options(*Options.checked(scale, max_pixels, multiple), frame_named(frame).name, mode_named(mode))
