"""Round and fan gauges, multirange meters and dial registers, read by their needles."""

TASKS = {
    "meter_readout_value": "readouts",
    "nonlinear_scale_value": "readouts",
    "selected_range_value": "ranges",
    "multi_dial_register_value": "register_totals",
    "out_of_band_count": "bands",
    "needle_difference_value": "differences",
}
