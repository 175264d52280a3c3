"""Lines, parallels, polygons and folded paper, whose angles must be deduced from the marks."""

TASKS = {
    "angle_chain_value": "values",
    "algebraic_angle_value": "algebra",
    "isosceles_chain_value": "values",
    "paper_fold_angle_value": "values",
    "parallel_pair_label": "parallels",
    "unneeded_given_label": "unneeded",
}
