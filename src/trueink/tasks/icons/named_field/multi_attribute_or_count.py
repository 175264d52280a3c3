"""How many icons have a named shape, a named colour, or both?"""

from typing import Annotated

from trueink.legacy.vocabulary import counts
from trueink.tasks.icons.named_field._counting import CountParams, rule_task


class Params(CountParams):
    # The smallest unions never need the rule for icons with both, so a wide range keeps them rare.
    target_count: Annotated[int, counts(10)]


TASK = rule_task(Params, lambda shape, color: shape or color)
