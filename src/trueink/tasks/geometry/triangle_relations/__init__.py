"""Triangles with parallels, right angles, bisectors and cevians, whose lengths and areas follow from the marks."""

TASKS = {
    "similar_triangles_side_length": "proportions",
    "pythagorean_chain_value": "right_triangles",
    "angle_bisector_segment_value": "proportions",
    "cevian_area_value": "cevians",
    "similar_triangle_count": "matching",
}
