"""Questions over rows, as short programs: select, group, compare, rank and aggregate.

Each step gives its value, its witnesses, a sentence of the worked solution, a margin that rejects near ties, and its
weakened forms, which the audit runs as shortcuts. Anything else is better written as a plain function.

The sentences are under `steps` in prompts/common.json. A scene's bundle may reword any of them under the same key.
"""

from trueink.protocol.programs.conditions import Above, Among, Below, Differs, Has
from trueink.protocol.programs.program import Cases, Program, Rows
from trueink.protocol.programs.rows import Arg, Row

__all__ = ["Above", "Among", "Arg", "Below", "Cases", "Differs", "Has", "Program", "Row", "Rows"]
