"""How many icons have neither a named shape nor a named colour?"""

from trueink.tasks.icons.named_field._counting import RemainderParams, rule_task

TASK = rule_task(RemainderParams, lambda shape, color: not (shape or color))
