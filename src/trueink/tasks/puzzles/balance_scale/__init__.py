"""Balances with loaded pans, and hanging mobiles, whose arms are measured in ticks."""

TASKS = {
    "equivalent_object_count_value": "equations",
    "missing_object_weight_value": "equations",
    "mobile_missing_weight_value": "mobiles",
    "weight_order_label": "order",
}
