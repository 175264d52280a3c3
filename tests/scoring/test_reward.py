import json
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.scoring_records import BOX, make_record

from trueink import DataError, UsageError, score
from trueink.frames import ANNOTATION_TYPES, FRAMES, MODES, map_parts

KEYS = {"score", "answer", "annotation", "format", "parsed"}
RIGHT = json.dumps({"answer": "B", "annotation": BOX})
ANSWERS = [
    ("option_letter", "A"),
    ("string", "F"),
    ("string", "red car"),
    ("integer", 0),
    ("number", -2.5e-7),
    ("list", ["a", "1"]),
]
PIECES = [
    *'{}[]():,"\'\\\n -./', '"answer":', '"annotation":', '{"answer":"A","annotation":', '"bbox_2d":', '"x":', '"y":',
    '"label":', '"a":', "1", "[1,2]", "[1,2,3,4]", "1e999", "NaN", "null", "A", " or ", "not ", "The answer is ",
    "\\boxed{", "<box>", "</box>", '<point x="1"', ' y="2">', "</think>", "\ud800", "\u0130", "\u00b2", "\u0131",
    "\u017f", "\u017fix", "\u0663", " is correct.", "\\frac{", " million", " thou\u017fand", "=", "There are ",
    '<points coords="1 ', "<|begin_of_box|>", "<|end_of_box|>",
]  # fmt: skip
JSON = st.recursive(
    st.none() | st.booleans() | st.floats() | st.integers() | st.sampled_from(PIECES),
    lambda inner: (
        st.lists(inner, max_size=4)
        | st.dictionaries(st.sampled_from(["a", "x", "y", "label", "point", "box", "annotation"]), inner)
    ),
    max_leaves=8,
)
REPLIES = st.one_of(
    st.lists(st.sampled_from(PIECES), max_size=25).map("".join),
    st.fixed_dictionaries({"answer": JSON, "annotation": JSON}).map(json.dumps),
    st.text(),
    st.binary(),
    JSON,
)


@st.composite
def records(draw):
    kind = draw(st.sampled_from(list(ANNOTATION_TYPES)))
    frame, scale = draw(st.sampled_from(list(FRAMES.values()))), draw(st.floats(0.25, 16))
    width, height = round(900 * scale), round(700 * scale)
    mark, grouping = ANNOTATION_TYPES[kind]
    point = st.tuples(st.floats(0, width), st.floats(0, height))
    pair = st.tuples(point, point)
    marks = {"point": point, "segment": pair, "bbox": pair.map(lambda ends: (*min(ends), *max(ends)))}[mark]
    if grouping in ("set", "sequence", "set_map"):
        marks = st.lists(marks, max_size=4)
    if grouping.endswith("map"):
        marks = st.dictionaries(st.sampled_from(["a", "x", "y", "point", "outer_ring"]), marks, min_size=1)
    value = map_parts(kind, draw(marks), lambda flat: frame.from_pixels(flat, width, height))
    answer = draw(st.sampled_from(ANSWERS))
    return make_record(kind, value, answer, 8, frame=frame.name, width=width, height=height)


@settings(derandomize=True, deadline=None, max_examples=400)
@given(records(), st.sampled_from([None, 2]))
def test_the_truth_earns_full_marks(record, indent):
    truth = {"answer": record["answer_gt"]["value"], "annotation": record["annotation_gt"]["value"]}
    assert score(json.dumps(truth, indent=indent), json.dumps(record)) == dict.fromkeys(KEYS, 1.0)


@settings(derandomize=True, deadline=None, max_examples=600)
@given(REPLIES, records(), st.sampled_from(MODES))
def test_any_reply_gets_five_floats_in_range(reply, record, mode):
    scores = score(reply, record, mode)
    assert set(scores) == KEYS
    assert all(type(value) is float and 0 <= value <= 1 for value in scores.values())


def test_modes():
    bare, record = '{"answer": "B"}', make_record()
    assert score(bare, record) == {"score": 0.5, "answer": 1, "annotation": 0, "format": 0, "parsed": 1}
    assert score(bare, record, "answer_only") == {**dict.fromkeys(KEYS, 1), "annotation": 0}
    assert score(RIGHT, record, "answer_only") == {**dict.fromkeys(KEYS, 1), "format": 0}
    with pytest.raises(UsageError, match="Did you mean 'answer_only'"):
        score(bare, record, "answer-only")


@pytest.mark.parametrize("extra", ['"why": "near"', '"answer": "B"', '"answer": NaN'])
def test_format_allows_no_other_pair(extra):
    assert score(f"{{{extra}, {RIGHT[1:]}", make_record()) == {**dict.fromkeys(KEYS, 1), "format": 0}


def test_open_thinking_scores_nothing():
    assert score(f"<think>a</think>{RIGHT}<think>{RIGHT}", make_record()) == dict.fromkeys(KEYS, 0)


def test_only_the_last_megabyte_is_read():
    assert score(RIGHT + "x" * 1_000_000, make_record())["score"] == 1
    assert score(RIGHT + "x" * 2**20, make_record())["score"] == 0


@pytest.mark.parametrize("unit", ["{", "[]", '"', '{"a":', "```", "[1,1", "answer: ", '{"answer":"A"}', "<box>"])
def test_the_final_object_is_found_after_a_runaway(unit):
    assert score(unit * (2**20 // len(unit)) + "\n" + RIGHT, make_record()) == dict.fromkeys(KEYS, 1)


@pytest.mark.parametrize(
    ("record", "named"),
    [
        (None, "mapping"),
        ("{", "not valid JSON"),
        ({"width": 1}, "no height"),
        (make_record(width=0), "width"),
        (make_record(frame="inches"), "frame"),
        (make_record(answer_gt="B"), "answer_gt"),
        (make_record(answer=("colour", "B")), "answer_gt.type"),
        (make_record(answer=("integer", True)), "answer_gt.value"),
        (make_record(answer=("option_letter", "Z")), "choices"),
        (make_record(answer=("list", "a, b")), "list of texts"),
        (make_record(answer=("list", ["a"]), contract={"ordered": "no"}), "ordered"),
        (make_record(answer=("number", 1.5), contract={"tolerance": -1}), "tolerance"),
        (make_record(answer=("number", 1.5), contract={"unit": 5}), "unit"),
        (make_record(contract={"sequence_match": "nearest"}), "sequence_match"),
        (make_record(value=[1, 2, 3]), "annotation_gt.value"),
        (make_record(value=[1, 2, 3, float("nan")]), "annotation_gt.value"),
        (make_record("bbox_map", [BOX]), "annotation_gt.value"),
        (make_record("point", [1, 2], radius=None), "point_radius"),
        (make_record("point", [1, 2], radius=0), "point_radius"),
    ],
)
def test_a_bad_record_is_named(record, named):
    with pytest.raises(DataError, match=named):
        score("", record)


def test_scoring_imports_nothing_heavy():
    code = (
        f"import sys, trueink; trueink.score({RIGHT!r}, {make_record('bbox_set', [BOX])!r});"
        "print({'cairocffi', 'pyarrow', 'shapely', 'scipy', 'numpy', 'trueink.engine'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
