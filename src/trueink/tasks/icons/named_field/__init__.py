"""A panel of everyday icons in named colours, to count by shape, colour and place, or to rank by distance."""

TASKS = {
    "closer_to_reference_count": "by_place",
    "counterfactual_attribute_count": "by_shape",
    "counterfactual_total_count": "by_shape",
    "multi_attribute_and_count": "by_shape_and_color",
    "multi_attribute_complement_count": "by_shape_and_color",
    "multi_attribute_exclusion_count": "by_shape_and_color",
    "multi_attribute_or_count": "by_shape_and_color",
    "multi_attribute_xor_count": "by_shape_and_color",
    "reference_distance_rank_label": "distance_rank",
    "scoped_attribute_count": "by_place",
    "single_attribute_membership_count": "by_shape",
}
