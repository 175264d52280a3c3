"""Piles of sticks and of cards, and tangles of outlines."""

TASKS = {
    "free_stick_count": "stick_tasks",
    "occlusion_order_count": "stick_tasks",
    "stack_order": "stacking",
    "occluded_item_count": "card_task",
    "outline_kind_count": "outline_task",
}
