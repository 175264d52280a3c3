"""Polygons, segments, arrows and pegs on square or triangular graph paper."""

TASKS = {
    "polygon_area_value": "outlines",
    "right_angle_vertex_count": "outlines",
    "length_rank_label": "ranks",
    "angle_rank_label": "ranks",
    "composed_transform_point": "moves",
    "congruent_shape_count": "congruence",
    "symmetry_axis_count": "symmetry",
    "square_count": "squares",
}
