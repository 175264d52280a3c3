"""Blur, noise and JPEG loss. None of them moves a pixel, so annotations stay exact."""

import io
import math
from dataclasses import dataclass, fields

import numpy as np
from PIL import Image, ImageFilter

from trueink.errors import UsageError, unknown
from trueink.kit.rng import digest

_LIMITS = {"blur": (0, 50), "noise": (0, 255), "jpeg": (1, 100), "seed": (0, 2**53 - 1)}
_WHOLE = ("jpeg", "seed")
_NOISE_ROWS = 256  # at a time, since floats take four times the image's memory
_EXAMPLE = "as in jpeg=30,blur=1.5,noise=8"


@dataclass(frozen=True)
class Degradation:
    """Applied in a camera's order. `blur` and `noise` are standard deviations, in pixels and in levels of 255."""

    blur: float = 0
    noise: float = 0
    jpeg: int | None = None
    seed: int = 0

    def __str__(self) -> str:
        given = ((field.name, getattr(self, field.name)) for field in fields(self))
        return ",".join(f"{name}={value}" for name, value in given if value or name == "seed")

    def applied(self, image: Image.Image, instance_id: str) -> bytes:
        """A PNG. Its noise depends on the seed and the row, and on nothing else."""
        if self.blur:
            image = image.filter(ImageFilter.GaussianBlur(self.blur))
        if self.noise:
            image = self._noisy(image, np.random.default_rng(int.from_bytes(digest(self.seed, instance_id))))
        if self.jpeg:
            image = Image.open(io.BytesIO(_saved(image, "JPEG", quality=self.jpeg)))
        return _saved(image, "PNG", compress_level=1)

    def _noisy(self, image: Image.Image, rng: np.random.Generator) -> Image.Image:
        pixels = np.array(image)
        for top in range(0, len(pixels), _NOISE_ROWS):
            band = pixels[top : top + _NOISE_ROWS]
            band[:] = (band + self.noise * rng.standard_normal(band.shape, np.float32)).round().clip(0, 255)
        return Image.fromarray(pixels)


def _saved(image: Image.Image, format: str, **options: int) -> bytes:
    file = io.BytesIO()
    image.save(file, format, **options)
    return file.getvalue()


def parsed_degradation(text: str) -> Degradation:
    given: dict[str, float] = {}
    for pair in filter(str.strip, text.split(",")):
        name, equals, value = (part.strip() for part in pair.lower().partition("="))
        if name not in _LIMITS:
            raise unknown("--degrade setting", name, _LIMITS)
        if not equals:
            raise UsageError(f"--degrade needs a value for {name}, {_EXAMPLE}.")
        if name in given:
            raise UsageError(f"--degrade gives {name} twice. Give it once.")
        given[name] = _number(name, value)
    if not given.keys() - {"seed"}:
        raise UsageError(f"--degrade needs blur, noise or jpeg, {_EXAMPLE}.")
    jpeg, seed = given.get("jpeg"), given.get("seed", 0)
    return Degradation(given.get("blur", 0), given.get("noise", 0), None if jpeg is None else int(jpeg), int(seed))


def _number(name: str, text: str) -> float:
    low, high = _LIMITS[name]
    try:
        value = float(text)
    except ValueError:
        value = math.nan
    if not low <= value <= high or (name in _WHOLE and not value.is_integer()):
        kind = "a whole number" if name in _WHOLE else "a number"
        raise UsageError(f"In --degrade, {name} must be {kind} from {low} to {high:,}, not {text!r:.40}.")
    return int(value) if value.is_integer() else value
