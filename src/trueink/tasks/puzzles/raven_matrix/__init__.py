"""Matrices and sets of figures on a lattice, made of lines, discs and diamonds that each follow a rule."""

TASKS = {
    "group_membership_label": "groups",
    "raven_feature_binding_label": "counts",
    "raven_set_operation_label": "operations",
    "raven_spatial_transform_label": "motions",
    "rule_breaker_label": "breakers",
}
