"""Questions over rows, as short programs: select, group, compare, rank and aggregate.

Each step gives its value, its witnesses, a sentence of the worked solution, a margin that rejects near ties, and its
weakened forms, which the audit runs as shortcuts. Anything else is better written as a plain function.
"""

from trueink.protocol.programs.conditions import Above, Below, Has
from trueink.protocol.programs.program import Rows
from trueink.protocol.programs.rows import Arg, Row

__all__ = ["Above", "Arg", "Below", "Has", "Row", "Rows"]
