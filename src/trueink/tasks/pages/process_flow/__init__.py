"""Flowcharts with lanes and routed connectors, as a diagram editor, a journal or a newspaper draws them."""

TASKS = {
    "condition_path_endpoint_label": "walks",
    "pointer_chase_label": "walks",
    "loop_output_value": "loops",
    "lane_filtered_handoff_count": "counts",
    "unavoidable_step_count": "counts",
}
