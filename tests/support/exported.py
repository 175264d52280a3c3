"""Exports for tests, and the ink that a mask should match."""

import io
import json
from xml.etree import ElementTree

import numpy as np
from PIL import Image
from support.command import run
from support.stored import FORMAT_1


def exported(format, out, *flags, folder=FORMAT_1):
    result = run("export", folder, "--format", format, "--out", out, "--workers", 1, *flags)
    assert result.status == 0, result.err
    return out


def json_lines(*files):
    return [json.loads(line) for file in files for line in file.read_text().splitlines()]


def right_reply(ground_truth):
    truth = json.loads(ground_truth)
    return json.dumps({"answer": truth["answer_gt"]["value"], "annotation": truth["annotation_gt"]["value"]})


def visible_ink(svg, id, size):
    """Where stock CairoSVG shows an element: it is painted white, and all else black at its own opacity."""
    import cairosvg

    root = ElementTree.fromstring(svg)
    own = set(next(node for node in root.iter() if node.get("id") == id).iter())
    for node in root.iter():
        for paint in ("fill", "stroke", "stop-color"):
            value = node.get(paint, "none")
            if node in own and value != "none":
                node.attrib |= {paint: "#ffffff", f"{paint}-opacity": "1"}
            elif value.startswith("#"):
                node.set(paint, "#000000")
    png = cairosvg.svg2png(ElementTree.tostring(root), output_width=size[0], output_height=size[1])
    return np.array(Image.open(io.BytesIO(png)).convert("L")) >= 128


def iou(a, b):
    return (a & b).sum() / (a | b).sum()
