"""Clock faces that may be turned, mirrored or bare of numerals, and stopwatches with subdials."""

TASKS = {
    "full_time_readout": "readouts",
    "turned_face_readout": "readouts",
    "elapsed_time_value": "intervals",
    "hand_angle_value": "hand_angles",
    "time_order_list": "orders",
    "impossible_clock_label": "impossible",
    "subdial_readout_value": "stopwatches",
}
