from xml.etree import ElementTree

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.pictures import on_white, square, words

from trueink import DataError
from trueink.picture import Gradient, Outline, Picture, group, path, pathdata
from trueink.picture.raster import to_png
from trueink.picture.reader import read_svg
from trueink.picture.writer import write_svg

quick = settings(max_examples=60, derandomize=True, deadline=None, database=None)
SVG = write_svg(
    on_white(
        group([words("Hi", (50, 50)), square(1, 2, 30, 40, stroke="#112233", opacity=0.5)], id="card", label="A"),
        square(5, 5, 9, 9, Gradient.of((0, 0, 9), "#ff0000", ("#0000ff", 0.5))),
    )
)

colors = st.integers(0, 0xFFFFFF).map("#{:06x}".format)
coordinates = st.floats(-9999, 9999)
shares = st.floats(0, 1)
facts = st.dictionaries(
    st.sampled_from(["text", "ground_y"]),
    st.text(st.characters(codec="utf-8", min_codepoint=32, max_codepoint=0xD000) | st.sampled_from('<>&"\n\t')),
)
gradients = st.builds(
    lambda where, stops: Gradient.of(where, *stops),
    st.lists(coordinates, min_size=3, max_size=4),
    st.lists(st.tuples(colors, shares), min_size=2, max_size=4),
)


@st.composite
def outlines(draw):
    ops = draw(st.from_regex(r"(M[LC]{1,3}Z?){1,3}", fullmatch=True))
    size = 2 * (len(ops) + 2 * ops.count("C") - ops.count("Z"))
    return Outline(ops, np.reshape(draw(st.lists(coordinates, min_size=size, max_size=size)), (-1, 2)))


paths = st.builds(
    lambda outline, fill, stroke, width, opacity, facts: path(
        outline, fill, stroke, width, opacity=opacity, stroke_opacity=opacity, **facts
    ),
    outlines(),
    colors | gradients,
    st.none() | colors,
    st.floats(0.1, 50),
    shares,
    facts,
)
elements = st.recursive(paths, lambda inner: st.builds(group, st.lists(inner, min_size=1, max_size=3)), max_leaves=4)


@quick
@given(st.lists(elements, min_size=1, max_size=3))
def test_a_picture_reads_back_without_loss(drawn):
    picture = Picture(64, 48, tuple(drawn), {"note": "a<b"})
    assert read_svg(write_svg(picture)) == picture


@settings(quick, max_examples=600)
@given(
    st.lists(
        st.tuples(
            st.integers(0, len(SVG)), st.integers(0, 12), st.text("<>/\"'=&;#!?-. \n0159eMLCZgd|é\0\ud800", max_size=4)
        ),
        min_size=1,
        max_size=3,
    )
)
def test_a_damaged_svg_is_refused_or_is_a_whole_picture(edits):
    svg = SVG
    for at, cut, inserted in edits:
        svg = svg[:at] + inserted + svg[at + cut :]
    try:
        picture = read_svg(svg)
    except DataError:
        return
    assert read_svg(write_svg(picture)) == picture
    assert np.isfinite(picture.path_boxes).all()
    assert to_png(svg, 20, 15).startswith(b"\x89PNG")


@settings(quick, max_examples=400)
@given(st.lists(st.text("0123456789.-", max_size=7), min_size=4, max_size=4))
def test_path_numbers_are_read_as_floats_or_not_at_all(numbers):
    parsed = pathdata.parse(["M{} {}L{} {}".format(*numbers)])
    assert parsed is None or parsed[1].xy.ravel().tolist() == [float(number) for number in numbers]


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ("<svg", '<!DOCTYPE svg [<!ENTITY a "b">]><svg', "DOCTYPE"),
        ("<svg", '<?xml-stylesheet href="a.css"?><svg', "processing instruction"),
        ("</svg>", "<script>1</script></svg>", "<script> is not allowed"),
        ("</svg>", '<image href="a.png"/></svg>', "<image> is not allowed"),
        ("</svg>", "words</svg>", "text outside"),
        ("</svg>", "<g/></svg>", "empty"),
        ("</svg>", "", "not well-formed"),
        ('id="card"', 'id="card" onclick="a()"', "onclick"),
        ('id="card"', 'id="card" transform="scale(2)"', "transform"),
        ('id="card"', 'id="background"', "is taken"),
        ("url(#gradient-0)", "url(other.svg#gradient-0)", "has fill="),
        ("url(#gradient-0)", "url(#other)", "not defined"),
        ('linejoin="round"', 'linejoin="miter"', "linejoin"),
        ("M0 0L400 0", "M0 0l400 0", "path data"),
        ("M0 0L400 0", "M0 0L400", "path data"),
        ("M0 0L400 0", "M0 0L4e9 0", "path data"),
        ("M0 0L400 0", "M0 0L40000 0", "path data"),
        ("M0 0L400 0", "M0 0L400.123 0", "path data"),
        ('width="400"', 'width="400000"', "width"),
        pytest.param("</svg>", "<g>" * 64, "64 levels", id="too deep"),
        pytest.param("</svg>", " " * 2**23 + "</svg>", "8 MB", id="too large"),
    ],
)
def test_all_outside_our_subset_is_refused(old, new, reason):
    assert old in SVG
    with pytest.raises(DataError, match=reason):
        read_svg(SVG.replace(old, new, 1))


def test_an_svg_saved_by_an_editor_reads_the_same():
    saved = '\ufeff<?xml version="1.0" encoding="UTF-8"?>\r\n' + SVG.replace("\n", "\r\n\r\n")
    assert read_svg(saved) == read_svg(SVG)


def test_a_coordinate_out_of_range_is_never_written():
    with pytest.raises(ValueError, match="coordinate"):
        write_svg(on_white(square(0, 0, float("nan"), 5)))


def test_the_text_is_what_element_tree_writes():
    svg = write_svg(on_white(square(0, 0, 5, 5, note='<a href="x">\t&amp;\r\n')))
    plain = svg.replace(" xmlns:", " ns-").replace(" xmlns", " ns")  # It would give namespaces prefixes of its own.
    assert ElementTree.tostring(ElementTree.fromstring(plain), encoding="unicode") + "\n" == plain
