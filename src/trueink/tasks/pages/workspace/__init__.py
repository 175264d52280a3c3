"""Application windows with a file tree, panes of rows full of controls, and patch cables between the panes."""

TASKS = {
    "control_label": "lettered",
    "row_action_target": "actions",
    "control_state_condition_count": "counting",
    "tree_path_label": "trees",
    "slider_value": "sliders",
    "changed_control_label": "changes",
}
