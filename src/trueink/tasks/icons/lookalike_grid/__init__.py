"""Numbered figures that are nearly alike, each a ring of tipped arms at some turn."""

TASKS = {
    "odd_one_label": "among_themselves",
    "twin_pair_label": "among_themselves",
    "exact_match_label": "matching",
    "silhouette_match_label": "matching",
    "partial_match_label": "matching",
    "mirrored_copy_count": "mirrors",
}
