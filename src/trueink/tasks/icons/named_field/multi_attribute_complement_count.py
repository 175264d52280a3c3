"""How many icons have neither a named shape nor a named colour?"""

from typing import Annotated

from trueink.legacy.vocabulary import Axis
from trueink.tasks.icons.named_field._counting import RemainderParams, rule_task


class Params(RemainderParams):
    icon_count: Annotated[
        int, Axis("The total of icons.", range(10, 19), levels=(10, 11, (12, 13), (14, 15), (16, 17, 18)))
    ]


TASK = rule_task(Params, lambda shape, color: not (shape or color))
