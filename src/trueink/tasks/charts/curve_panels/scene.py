"""The scene. Each task samples the figure that it needs."""

from trueink.authoring import Scene
from trueink.tasks.charts.curve_panels.content import edits
from trueink.tasks.charts.curve_panels.drawing import draw
from trueink.tasks.charts.curve_panels.reading import read, shown
from trueink.tasks.charts.xy_frames import PALE_RULES
from trueink.tasks.charts.xy_pages import PlotParams

SCENE = Scene(version=1, params=PlotParams, draw=draw, read=read, edits=edits, shown=shown, contrast=PALE_RULES)
