from dataclasses import dataclass
from fractions import Fraction

import pytest

from trueink.protocol.content import canonical, difference


@dataclass(frozen=True)
class Bar:
    name: str
    span: tuple


def test_a_difference_is_named_by_its_path_and_a_tolerance_reaches_all_inside_its_field():
    meant, seen = {"bars": (Bar("a", (0, 5)),)}, {"bars": (Bar("a", (0, 5.2)),)}
    assert difference(meant, seen, {}) == "content.bars[0].span[1] should be 5, but reads as 5.2"
    assert difference(meant, seen, {"span": 0.25}) is None
    assert "should be" in difference(meant, {"bars": ()}, {"bars": 9})


def test_equal_content_has_one_canonical_form():
    assert canonical([{"b": 1, "a": {3, 2}}, Fraction(1, 3), -0.0]) == [[["a", [2, 3]], ["b", 1]], "1/3", 0.0]
    with pytest.raises(TypeError, match="plain data"):
        canonical(Bar("a", (object(),)))
