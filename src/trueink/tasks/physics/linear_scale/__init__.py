"""Rulers, measuring cylinders, burettes, verniers and micrometers, read tick by tick."""

TASKS = {
    "offset_length_value": "lengths",
    "volume_readout_value": "volumes",
    "displacement_volume_value": "volumes",
    "vernier_readout_value": "fine_readings",
    "micrometer_readout_value": "fine_readings",
}
