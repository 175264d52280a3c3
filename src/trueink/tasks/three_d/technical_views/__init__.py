"""An engineering drawing of a machined block, with hidden lines, centre lines and dimensions."""

TASKS = {
    "missing_view_label": "missing",
    "cross_section_label": "sections",
    "through_hole_count": "holes",
    "derived_dimension_value": "chains",
    "solid_volume_value": "volumes",
}
