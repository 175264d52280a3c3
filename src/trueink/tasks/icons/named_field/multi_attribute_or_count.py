"""How many icons have a named shape, a named colour, or both?"""

from trueink.tasks.icons.named_field._counting import UnionParams, rule_task

TASK = rule_task(UnionParams, lambda shape, color: shape or color)
