from typing import Annotated

from trueink.protocol.params import Axis, TaskParams, draw_params


class Params(TaskParams):
    total: Annotated[int, Axis("All of them.", range(4, 21), draw=20)]
    part: Annotated[int, Axis("Some of them.", range(16), draw=range(10, 16), below="total")]


def parts(**pins):
    return {draw_params(Params, "task", seed, 3, pins).part for seed in range(60)}


def test_a_drawn_count_stays_below_a_pinned_total_and_a_pinned_count_stands():
    assert parts() == set(range(10, 16))
    assert parts(total=4) == set(range(4))
    assert parts(total=4, part=12) == {12}
