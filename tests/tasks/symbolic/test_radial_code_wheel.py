from itertools import product

import pytest
import shapely
from support.pictures import on_white, square, words

import trueink
from trueink.errors import Reject
from trueink.picture.outline import polar
from trueink.picture.reader import read_svg
from trueink.tasks.symbolic.radial_code_wheel import (
    code_output_label,
    missing_code_symbol_label,
    output_code_match_label,
)


def small_wheel(*offered, **given):
    """Two symbols a ring. Clockwise from the right, AAA reaches K0, AAB reaches K1, and so on to BBB and K7."""
    elements = [square(50, 0, 350, 300, id="sector-A")]
    for depth in (1, 2, 3):
        for place, code in enumerate(map("".join, product("AB", repeat=depth))):
            turn = (place + 0.5) * 360 / 2**depth
            elements.append(words(code[-1], polar((200, 150), 30 * depth, turn), id=f"symbol-{code}"))
            if depth == 3:
                elements.append(words(f"K{place}", polar((200, 150), 130, turn), id=f"terminal-{code}"))
    elements += [square(0, 0, 9, 9, id=id, text=text) for id, text in given.items()]
    elements += [
        square(0, 0, 9, 9, id=f"option-{k}", label=k, text=text) for k, text in zip("ABC", offered, strict=False)
    ]
    return on_white(*elements)


def test_a_code_leads_to_its_output():
    solution = code_output_label.solve(small_wheel("K4", "K5", "K1", code="BAB"))
    assert solution.answer == "B"
    assert {role: anchor.element.id for role, anchor in solution.witnesses.items()} == {
        "inner_ring_symbol": "symbol-B",
        "middle_ring_symbol": "symbol-BA",
        "outer_ring_symbol": "symbol-BAB",
    }
    with pytest.raises(Reject):
        code_output_label.solve(small_wheel("K5", "K5", code="BAB"))


def test_an_output_leads_back_to_its_code():
    assert output_code_match_label.solve(small_wheel("ABB", "BBA", "ABA", output="K2")).answer == "C"


def test_the_missing_symbol_is_the_one_on_the_outputs_route():
    solution = missing_code_symbol_label.solve(small_wheel(code="A?A", output="K2"))
    assert (solution.answer, solution.witnesses.element.id) == ("B", "symbol-AB")
    with pytest.raises(Reject):
        missing_code_symbol_label.solve(small_wheel(code="B?A", output="K2"))


@pytest.mark.parametrize("seed", range(10))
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
