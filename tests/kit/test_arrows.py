import pytest

from trueink.kit.arrows import arrowhead, read_arrowhead
from trueink.picture import path


@pytest.mark.parametrize("closed", [True, False])
@pytest.mark.parametrize("heading", [10, 90, 215])
def test_an_arrowhead_reads_back(heading, closed):
    tip, found = read_arrowhead(path(arrowhead((50, 60), heading, 12, closed=closed), stroke="#000000").outline)
    assert (*tip, found) == pytest.approx((50, 60, heading), abs=0.1)


def test_an_arrowhead_lies_behind_its_tip():
    assert path(arrowhead((50, 60), 0, 10, spread=0.5), "#000000").box == (40, 55, 50, 65)
