"""What the figures are about. Series have short names without descenders, so that end labels fit closely."""

from typing import NamedTuple


class Topic(NamedTuple):
    """`series` and `panels` list names. `decay` is the title of a figure whose curves all die away."""

    title: str
    decay: str
    x_title: str
    y_title: str
    series: str
    panels: str


_TOWNS = "Ashby, Brayford, Calder, Dunmere, Elston, Fenwick, Garth, Holt, Irby, Kelby, Lorton"
TOPICS = (
    Topic(
        "Dissolved metals in river water",
        "Dissolved metals after a spill",
        "Time (days)",
        "Concentration (ng/L)",
        "Zinc, Lead, Iron, Tin, Nickel, Cobalt, Silver, Boron, Barium, Arsenic",
        _TOWNS,
    ),
    Topic(
        "Response times under a varying load",
        "Response times as the caches warm up",
        "Time (minutes)",
        "Latency (ms)",
        "Auth, Cart, Feed, Mail, Index, Search, Media, Admin, Stock, Chat",
        "North, South, East, West, Central, Coastal, Inland, Island, Upland, Delta",
    ),
    Topic(
        "Standing biomass in trial plots",
        "Leaf litter left as it rots",
        "Time (weeks)",
        "Dry mass (g/m²)",
        "Oak, Ash, Elm, Birch, Alder, Hazel, Beech, Lime, Rowan, Larch",
        "Control, Shaded, Grazed, Burnt, Limed, Drained, Flooded, Mulched, Tilled, Fenced",
    ),
    Topic(
        "Power drawn by workshop machines",
        "Power drawn as the machines run in",
        "Time (hours)",
        "Power (W)",
        "Lathe, Drill, Mill, Saw, Press, Kiln, Fan, Hoist, Router, Sander",
        "Bay A, Bay B, Bay C, Bay D, Bay E, Bay F, Bay G, Bay H, Bay K",
    ),
    Topic(
        "Bird calls recorded at field sites",
        "Bird calls as the breeding season ends",
        "Time (days)",
        "Call rate (per hour)",
        "Robin, Wren, Finch, Swift, Rook, Dove, Gull, Tern, Lark, Heron",
        "Marsh, Heath, Orchard, Meadow, Estuary, Copse, Dunes, Quarry, Moor, Harbour",
    ),
    Topic(
        "Error of forecasting models",
        "Error of forecasting models in training",
        "Training time (epochs)",
        "Mean error (MW)",
        "Linear, Forest, Boost, Kernel, Lasso, Naive, MLP, CNN, RNN, Blend",
        _TOWNS,
    ),
)
