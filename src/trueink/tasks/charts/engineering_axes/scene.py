"""The scene, in two forms: a sheet of plots, and a nomogram. Each task samples the chart that it needs."""

from dataclasses import replace

from trueink.authoring import Scene
from trueink.tasks.charts.engineering_axes import nomogram
from trueink.tasks.charts.engineering_axes.content import edits
from trueink.tasks.charts.engineering_axes.drawing import draw
from trueink.tasks.charts.engineering_axes.reading import read, shown
from trueink.tasks.charts.xy_frames import PALE_RULES
from trueink.tasks.charts.xy_pages import PlotParams

SCENE = Scene(version=1, params=PlotParams, draw=draw, read=read, edits=edits, shown=shown, contrast=PALE_RULES)
NOMOGRAM_SCENE = replace(SCENE, draw=nomogram.draw, read=nomogram.read, edits=nomogram.edits, shown=nomogram.shown)
