"""How many icons have both a named shape and a named colour?"""

from trueink.tasks.icons.named_field._counting import CountParams, rule_task

TASK = rule_task(CountParams, lambda shape, color: shape and color)
