"""Circles with chords, tangents and secants, whose angles and lengths must be deduced from the marks."""

TASKS = {
    "multi_step_angle_value": "angles",
    "cyclic_polygon_angle_value": "angles",
    "two_circle_angle_value": "angles",
    "secant_secant_length_value": "lengths",
    "tangent_length_value": "lengths",
}
