"""The colours of curves."""

from trueink.authoring import Look
from trueink.kit.palettes import standing_out
from trueink.tasks.charts.styles import paper_of

# For a light page and a dark one. The first two differ plainly, to a red-green colour-blind reader too.
_HUES = {
    "journal": ("#22222a #c8321e #1668c8 #14855a #a23aa0", "#f0f0f0 #ff8a5c #62b0ff #4fd6a0 #e690e6"),
    "spreadsheet": ("#2f62c0 #d2600f #33333a #14855a #a23aa0", "#74a8ff #ffa040 #f0f0f0 #4fd6a0 #e690e6"),
    "newspaper": ("#0f5a8c #c0301f #26262c #2c8060 #94449c", "#7fd4ee #ff8866 #f5ecd6 #7fd080 #d8a0f0"),
    "dashboard": ("#4b3fd1 #d25a00 #0c8577 #22203a #c01f74", "#a49cff #ffb000 #5fdcc4 #f4f4f4 #ff7fb0"),
}


def hues(look: Look) -> list[str]:
    """Five colours that stand out from the paper, even under pale bands."""
    return [standing_out(hue, paper_of(look), 4.5) for hue in _HUES[look.choices["style"]][look.theme.dark].split()]
