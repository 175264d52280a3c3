"""What the plots are about. Each topic is a trade-off: the better one measure is, the worse the other tends to be."""

from typing import NamedTuple


class Measure(NamedTuple):
    """`better` is 1 if more is better, and -1 if less is. `steps` are multiples of 10, so that fifths are whole."""

    title: str
    low: int
    steps: tuple[int, ...]
    better: int


class Topic(NamedTuple):
    """`keys` has, for colour, shape and size, a title and then its names."""

    title: str
    x: Measure
    y: Measure
    keys: tuple[str, str, str]


TOPICS = (
    Topic(
        "Range against price of electric vehicles",
        Measure("Price (thousands)", 20, (10,), -1),
        Measure("Range (km)", 150, (50,), 1),
        ("Body: Saloon, Estate, Van, Coupe", "Battery: LFP, NMC, NCA, LTO, Sodium", "Seats: Up to 4, 5 or more"),
    ),
    Topic(
        "Yield and water use in field trials",
        Measure("Irrigation (mm)", 100, (20, 50), -1),
        Measure("Yield (quintals/ha)", 20, (10,), 1),
        ("Crop: Wheat, Barley, Maize, Rice", "Soil: Clay, Loam, Sand, Silt, Peat", "Field: Small, Large"),
    ),
    Topic(
        "Strength and ductility of test alloys",
        Measure("Elongation (mm/m)", 0, (20, 50), 1),
        Measure("Tensile strength (MPa)", 200, (50, 100), 1),
        ("Base: Iron, Nickel, Copper, Titanium", "Process: Cast, Forged, Rolled, Printed, Drawn", "Bar: Thin, Thick"),
    ),
    Topic(
        "Rent and journey to work, by flat",
        Measure("Commute (min)", 0, (10,), -1),
        Measure("Weekly rent", 100, (20, 50), -1),
        ("Area: North, South, East, West", "Type: Studio, Loft, Duplex, Annexe, Terrace", "Rooms: 1 or 2, 3 or more"),
    ),
    Topic(
        "Latency and throughput of server builds",
        Measure("Throughput (requests/s)", 0, (100, 200), 1),
        Measure("Latency (ms)", 0, (10, 20), -1),
        ("Cache: Off, Local, Shared, Tiered", "Load: Read, Write, Mixed, Scan, Batch", "Cores: Four, Sixteen"),
    ),
    Topic(
        "Capacity and lifetime of battery cells",
        Measure("Lifetime (cycles)", 400, (100, 200), 1),
        Measure("Energy density (Wh/kg)", 80, (20,), 1),
        ("Anode: Graphite, Silicon, Tin, Titanate", "Format: Coin, Pouch, Prism, Can, Blade", "Batch: Pilot, Full"),
    ),
    Topic(
        "Waiting time and staffing at clinics",
        Measure("Staff hours a week", 100, (50, 100), -1),
        Measure("Median wait (min)", 10, (10,), -1),
        ("Setting: City, Suburb, Town, Rural", "Service: Dental, Eye, Skin, Child, General", "List: Short, Long"),
    ),
    Topic(
        "Airflow and power draw of fans",
        Measure("Power (W)", 20, (10, 20), -1),
        Measure("Airflow (L/s)", 50, (50,), 1),
        ("Motor: AC, DC, EC, Geared", "Rotor: Axial, Radial, Mixed, Cross, Plug", "Duct: Narrow, Wide"),
    ),
)
