"""The reduced picture that a brief case keeps."""

import io

from PIL import Image

_REDUCTIONS = (2, 3, 4)
_AIMED_BYTES = 32_000


def small_image(full: Image.Image) -> bytes:
    """Lossless WebP at half size, or at a third or a quarter if the picture is too busy for that."""
    for reduction in _REDUCTIONS:
        webp = io.BytesIO()
        full.reduce(reduction).save(webp, "WEBP", lossless=True, quality=60, method=3)
        if webp.tell() <= _AIMED_BYTES:
            break
    return webp.getvalue()


def reduced_like(small: Image.Image, full: Image.Image) -> Image.Image:
    """`full`, reduced as `small` was. Their sizes still differ if the canvas has changed."""
    return full.reduce(min(_REDUCTIONS, key=lambda reduction: abs(full.width / reduction - small.width)))
