import math
import re
from collections import Counter
from dataclasses import replace

import pytest
import shapely
from support.faults import with_drawing

import trueink
from trueink.engine.request import checked_request
from trueink.engine.search import puzzles
from trueink.picture.reader import read_svg

TASKS = trueink.list_tasks("radial_code_wheel")


def code_by_containment(picture, label):
    """The second route: walk inward from a label, and take the symbol inside each sector that the walk passes."""
    (x0, y0), (x, y) = picture["hub"].centre, label.centre
    code = ""
    for share in (0.2, 0.5, 0.8):
        point = shapely.Point(x0 + share * (x - x0), y0 + share * (y - y0))
        (sector,) = (each.geometry for each in picture.find("sector") if each.geometry.contains(point))
        (symbol,) = (each for each in picture.find("symbol") if sector.contains(shapely.Point(each.centre)))
        code += symbol.facts["text"]
    return code


def wanted_label(picture):
    x0, y0 = picture["hub"].centre
    rim = sorted(picture.find("terminal"), key=lambda label: math.atan2(label.centre[1] - y0, label.centre[0] - x0))
    start = [label.facts["text"] for label in rim].index(picture["output"].facts["text"])
    if "shift-way" not in picture.by_id:
        return rim[start]
    *counts, count = map(int, re.findall(r"\d+", picture["shift-count"].facts["text"]))
    shift = count if picture["shift-way"].facts["text"] == "clockwise" else -count
    for _ in range(counts[0] - 1 if counts else 0):
        backwards = code_by_containment(picture, rim[(start + shift) % 64])[::-1]
        start = rim.index(picture[f"terminal-{backwards}"])
    return rim[(start + shift) % 64]


@pytest.mark.parametrize("level", [1, 3, 4, 5])
def test_answers_agree_with_the_sectors_that_hold_the_symbols(level):
    for task in TASKS:
        sample = trueink.generate(task, level, level)
        picture, answer = read_svg(sample.svg), sample.record()["answer_gt"]["value"]
        if task.endswith("code_output_label"):
            (label,) = picture.find("terminal", text=picture[f"option-{answer}"].facts["text"])
            assert code_by_containment(picture, label) == picture["code"].facts["text"]
        elif task.endswith("output_code_match_label"):
            assert code_by_containment(picture, wanted_label(picture)) == picture[f"option-{answer}"].facts["text"]
        else:
            completed = picture["code"].facts["text"].replace("?", answer)
            assert code_by_containment(picture, wanted_label(picture)) == completed


@pytest.mark.parametrize(
    "fault",
    [
        lambda wheel: replace(wheel, rim=tuple(zip(wheel.codes, wheel.labels[1:] + wheel.labels[:1], strict=True))),
        lambda wheel: replace(wheel, shift=-wheel.shift),
        lambda wheel: replace(wheel, counts=wheel.counts - 1),
        lambda wheel: replace(wheel, options=tuple(zip("BACDEFGH", dict(wheel.options).values(), strict=True))),
    ],
    ids=["labels one place round", "the wrong way round", "one count fewer", "two options swapped"],
)
def test_a_wrong_drawing_is_refused(monkeypatch, fault):
    with_drawing(monkeypatch, "output_code_match_label", lambda draw, wheel, look: draw(fault(wheel), look))
    with pytest.raises(trueink.GenerationError, match="does not show its content"):
        trueink.generate("output_code_match_label", level=5)


@pytest.mark.parametrize("seed", range(5))
def test_the_wheel_is_a_tree_and_the_options_are_three_prefixes_by_two_outer_symbols(seed):
    sample = trueink.generate("code_output_label", seed, level=seed % 5 + 1)
    picture = read_svg(sample.svg)
    code_of = {label.facts["text"]: label.id[-3:] for label in picture.find("terminal")}
    assert (len(code_of), len(picture.find("sector"))) == (64, 84)
    for code in (sector.id.removeprefix("sector-") for sector in picture.find("sector")):
        sector = picture[f"sector-{code}"].geometry
        assert sector.contains(shapely.box(*picture[f"symbol-{code}"].box))
        if len(code) > 1:
            assert sector.intersection(picture[f"sector-{code[:-1]}"].geometry.buffer(1)).area > 20
    codes = {code_of[card.facts["text"]] for card in picture.find("option")}
    assert [len({code[cut] for code in codes}) for cut in (slice(3), slice(2), 0, 2)] == [6, 3, 2, 2]
    assert sample.record()["answer_gt"]["type"] == "string"


def test_symbols_run_in_order_only_at_level_one():
    for level, in_order in ((1, True), (2, False), (3, False)):
        ids = [label.id for label in read_svg(trueink.generate("code_output_label", 1, level).svg).find("terminal")]
        assert (ids == sorted(ids)) == in_order


@pytest.mark.parametrize("order", ["shifted", "shuffled"])
@pytest.mark.parametrize("ring", ["inner", "middle", "outer"])
def test_the_open_codes_lie_in_pairs_and_the_wrong_way_gives_another_symbol(ring, order):
    for seed in range(10):
        pins = {"missing_ring": ring, "symbol_order": order}
        made = next(puzzles(checked_request("missing_code_symbol_label", seed, 5, pins), Counter()))
        wheel, gap = made.content, made.content.code.index("?")
        a, b, c, d = sorted(wheel.codes.index(wheel.code.replace("?", symbol)) for symbol in "ABCD")
        assert (b - a, d - c) == (1, 1)
        assert all(code[:2] == wheel.codes[at - at % 4][:2] for at, code in enumerate(wheel.codes))
        assert replace(wheel, shift=-wheel.shift).wanted_code[gap] != made.solution.answer
