"""Bookcases of upright, leaning and piled books and of pottery, in a study, a reading room or a shop."""

TASKS = {
    "books_in_section_count": "counts",
    "filtered_book_in_section_count": "counts",
    "relation_chain_label": "chains",
    "ordinal_item_label": "ordinals",
    "absent_item_label": "absences",
}
