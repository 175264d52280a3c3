"""SVG text to a PDF of vectors."""

import io

from trueink.picture.raster import require_cairo

_PX_AN_INCH = 96


def to_pdf(svg: str) -> bytes:
    require_cairo()
    from cairocffi import PDF_METADATA_CREATE_DATE
    from cairosvg.parser import Tree
    from cairosvg.surface import PDFSurface

    file = io.BytesIO()
    surface = PDFSurface(Tree(bytestring=svg.encode(), unsafe=False), file, _PX_AN_INCH)
    surface.cairo.set_metadata(PDF_METADATA_CREATE_DATE, "2000-01-01T00:00:00Z")  # or each call gives other bytes
    surface.finish()
    return file.getvalue()
