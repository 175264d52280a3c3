"""SVG text to pixels and PNG bytes, at any size within the limits."""

import struct
from collections.abc import Iterator
from itertools import islice
from numbers import Real
from typing import TYPE_CHECKING, Any

from isal import isal_zlib

from trueink.errors import Error, UsageError, is_out_of_memory

if TYPE_CHECKING:
    from PIL.Image import Image

MIN_SCALE = 0.25
MAX_SIDE = 16_384
MAX_PIXELS = 128_000_000
# Rows are converted and compressed a band at a time, which stays in the processor's cache.
_BAND_BYTES = 2**18
_OPENING_BYTES = 12

_NO_CAIRO = """The Cairo library (libcairo) is missing. Install it with one of:
  sudo apt-get install libcairo2      (Debian, Ubuntu)
  sudo dnf install cairo              (Fedora, RHEL)
  brew install cairo                  (macOS)
  conda install -c conda-forge cairo  (conda, Windows)"""


def scaled_size(width: int, height: int, scale: object) -> tuple[int, int]:
    """The whole-pixel size of a raster at `scale`. Refuses one past the limits."""
    if isinstance(scale, bool) or not isinstance(scale, Real) or not MIN_SCALE <= scale <= MAX_SIDE:  # type: ignore[operator]
        raise UsageError(f"scale must be a number from {MIN_SCALE} up, within {MAX_SIDE:,} px a side, not {scale!r}.")
    return checked_size(round(width * float(scale)), round(height * float(scale)))


def checked_size(width: int, height: int) -> tuple[int, int]:
    if min(width, height) < 1 or max(width, height) > MAX_SIDE or width * height > MAX_PIXELS:
        raise UsageError(
            f"A raster of {width}×{height} px is past the limit of {MAX_SIDE:,} px a side and "
            f"{MAX_PIXELS // 10**6} megapixels. Use a smaller scale."
        )
    return width, height


def require_cairo() -> None:
    try:
        import cairosvg  # noqa: F401
    except OSError as error:
        if is_out_of_memory(error):
            raise MemoryError from None
        raise Error(_NO_CAIRO) from None


def _draw(svg: str, width: int, height: int) -> Any:
    checked_size(width, height)
    require_cairo()
    from trueink.picture.fastdraw import draw

    surface = draw(svg, width, height)
    surface.flush()
    return surface


def to_image(svg: str, width: int, height: int) -> "Image":
    """An RGB image. The background is opaque, so cairo's premultiplied pixels are the plain ones."""
    from PIL import Image

    surface = _draw(svg, width, height)
    return Image.frombytes("RGB", (width, height), surface.get_data(), "raw", "BGRX", surface.get_stride())


def to_png(svg: str, width: int, height: int) -> bytes:
    """RGB PNG bytes. Flat colour needs no row filter, and isal deflates it far faster than zlib."""
    data = b"".join(_deflated(_scanlines(_draw(svg, width, height))))
    header = struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + _chunk(b"IHDR", header) + _chunk(b"IDAT", data) + _chunk(b"IEND", b"")


def _deflated(pieces: Iterator[bytes | memoryview]) -> Iterator[bytes]:
    """The same pieces always give the same bytes.

    When isal's main loop starts a stream on x86-64, it hashes the compressor's address in place of the third byte
    (`write_first_byte` in igzip_icf_body_h1_gr_bt.asm), which now and then changes a match. An opening too short for
    that loop, flushed alone, has another routine start the stream.
    """
    deflate = isal_zlib.compressobj(2)
    first = memoryview(b"".join(islice(pieces, 2)))
    yield deflate.compress(first[:_OPENING_BYTES])
    yield deflate.flush(isal_zlib.Z_SYNC_FLUSH)
    yield deflate.compress(first[_OPENING_BYTES:])
    yield from map(deflate.compress, pieces)
    yield deflate.flush()


def _scanlines(surface: Any) -> Iterator[bytes | memoryview]:
    from PIL import Image

    width, stride, pixels = surface.get_width(), surface.get_stride(), memoryview(surface.get_data())
    step = max(1, _BAND_BYTES // stride) * stride
    for start in range(0, len(pixels), step):
        band: Any = pixels[start : start + step]
        image = Image.frombuffer("RGBA", (width, len(band) // stride), band, "raw", "RGBA", stride, 1)
        # The zero that pads each row serves as the next row's filter byte.
        yield b"\0"
        yield memoryview(image.tobytes("raw", "BGR", 3 * width + 1))[:-1]


def _chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", isal_zlib.crc32(data, isal_zlib.crc32(kind)))
