"""Circuit schematics whose wires cross, join and short the parts between them."""

TASKS = {
    "lit_bulb_count": "bulbs",
    "total_resistance_value": "resistors",
    "bulb_brightness_change_label": "brightness",
    "same_net_count": "pads",
    "ammeter_value": "resistors",
    "equivalent_circuit_label": "equivalents",
}
