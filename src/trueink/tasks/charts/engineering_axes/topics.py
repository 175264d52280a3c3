"""What the charts are about."""

from typing import NamedTuple


class Quantity(NamedTuple):
    """`low` is where its axis may start. `sign` is 1 if the next quantity, or the result, grows with it, or else -1."""

    title: str
    low: float
    sign: int = 1


class Datasheet(NamedTuple):
    """Parts' codes begin with `letter`. A family of curves has a `parameter`, in this `unit`."""

    title: str
    x: Quantity
    y: Quantity
    letter: str
    parameter: str
    unit: str


class Method(NamedTuple):
    """Quantities that lead to the last of them. For a chain, `letters` begin the codes in each panel."""

    title: str
    quantities: tuple[Quantity, ...]
    letters: str = ""


def _quantities(*each: tuple[str, float, int]) -> tuple[Quantity, ...]:
    return tuple(Quantity(*one) for one in each)


DATASHEETS = (
    Datasheet(
        "Impedance of capacitors",
        Quantity("Frequency (kHz)", 1, -1),
        Quantity("Impedance (ohm)", 0.1),
        "C",
        "temperature",
        "°C",
    ),
    Datasheet(
        "Vibration passed by mounts",
        Quantity("Frequency (Hz)", 1, -1),
        Quantity("Amplitude (µm)", 0.1),
        "M",
        "load",
        "kN",
    ),
    Datasheet(
        "Loss in ferrite cores",
        Quantity("Frequency (kHz)", 1),
        Quantity("Core loss (mW)", 1),
        "F",
        "flux density",
        "mT",
    ),
    Datasheet(
        "Attenuation of cables",
        Quantity("Frequency (MHz)", 0.1),
        Quantity("Loss (dB/km)", 0.1),
        "K",
        "temperature",
        "°C",
    ),
    Datasheet(
        "Noise of amplifiers", Quantity("Frequency (Hz)", 1, -1), Quantity("Noise voltage (nV)", 1), "A", "bias", "mA"
    ),
    Datasheet(
        "Absorption of coatings",
        Quantity("Wavelength (µm)", 0.1, -1),
        Quantity("Absorption (1/cm)", 1),
        "T",
        "thickness",
        "nm",
    ),
    Datasheet(
        "Pressure drop across filters",
        Quantity("Flow (L/min)", 0.1),
        Quantity("Pressure drop (kPa)", 0.1),
        "V",
        "viscosity",
        "cSt",
    ),
)
CHAINS = (
    Method(
        "Sizing a pumped circuit",
        _quantities(
            ("Flow (L/min)", 1, 1), ("Head loss (m)", 0.1, 1), ("Pump power (W)", 10, 1), ("Heat rise (K)", 1, 1)
        ),
        "DPH",
    ),
    Method(
        "From light level to response time",
        _quantities(
            ("Light (lux)", 10, -1), ("Resistance (kohm)", 1, -1), ("Current (mA)", 0.1, -1), ("Delay (ms)", 1, 1)
        ),
        "SRT",
    ),
    Method(
        "From shaft speed to bearing life",
        _quantities(("Speed (rpm)", 100, 1), ("Amplitude (µm)", 1, 1), ("Load (N)", 10, -1), ("Life (months)", 1, 1)),
        "RMB",
    ),
)
NOMOGRAMS = (
    Method(
        "Chart for the pressure drop in a pipe",
        _quantities(
            ("Flow (L/s)", 0.1, 1),
            ("Bore (mm)", 10, -1),
            ("Length (m)", 1, 1),
            ("Viscosity (cSt)", 1, 1),
            ("Pitting (µm)", 1, 1),
            ("Drop (kPa)", 1, 1),
        ),
    ),
    Method(
        "Chart for the sag of a beam",
        _quantities(
            ("Load (kN)", 0.1, 1),
            ("Span (dm)", 1, 1),
            ("Depth (mm)", 10, -1),
            ("Width (mm)", 10, -1),
            ("Modulus (GPa)", 1, -1),
            ("Sag (mm)", 0.1, 1),
        ),
    ),
    Method(
        "Chart for the life of a bearing",
        _quantities(
            ("Load (kN)", 0.1, -1),
            ("Speed (rpm)", 100, -1),
            ("Rating (kN)", 1, 1),
            ("Oil film (µm)", 0.1, 1),
            ("Debris (ppm)", 1, -1),
            ("Life (days)", 10, 1),
        ),
    ),
    Method(
        "Chart for the voltage in a coil",
        _quantities(
            ("Field (mT)", 1, 1),
            ("Turns (count)", 10, 1),
            ("Area (cm²)", 0.1, 1),
            ("Rate (Hz)", 10, 1),
            ("Gap (mm)", 0.1, -1),
            ("Output (mV)", 1, 1),
        ),
    ),
)
# A title, the titles of both axes, and the word that begins each curve's name.
SURVIVALS = (
    ("Pumps still in service", "Time (months)", "Still running (%)", "Lot"),
    ("Survival of transplanted seedlings", "Time (weeks)", "Still alive (%)", "Plot"),
    ("Relapse-free survival in a trial", "Time (months)", "Free of relapse (%)", "Arm"),
    ("Coatings intact in a salt spray", "Time (days)", "Still intact (%)", "Mix"),
)
