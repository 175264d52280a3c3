"""Charts from datasheets and handbooks: curves on logarithmic axes, survival steps and nomograms."""

TASKS = {
    "log_axis_readout_value": "readouts",
    "inverse_readout_value": "readouts",
    "chained_panel_lookup_value": "chain",
    "between_curves_parameter_value": "between",
    "step_curve_median_value": "survival",
    "nomogram_readout_value": "straightedge",
}
