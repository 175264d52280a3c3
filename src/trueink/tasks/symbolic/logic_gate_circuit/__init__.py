"""Schematics of logic gates with shared inputs and crossing wires, as in a textbook, a CAD sheet or a simulator."""

TASKS = {
    "output_bits": "signals",
    "internal_output_count": "signals",
    "satisfying_assignment_label": "settings",
    "sensitive_input_count": "sensitivity",
}
