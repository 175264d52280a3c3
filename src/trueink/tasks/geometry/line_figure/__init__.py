"""Bare lines, circles and winding curves, in which shapes, regions and crossings are to be found."""

TASKS = {
    "triangle_count": "shapes",
    "rectangle_count": "shapes",
    "region_count": "regions",
    "intersection_point_count": "crossings",
    "inside_curve_count": "curves",
    "embedded_figure_label": "embedded",
}
