"""Invoices, orders, filled forms and checklists, with ticks, corrections and arrows added in pen."""

TASKS = {
    "field_text": "fields",
    "empty_required_count": "fields",
    "ticked_option_label": "ticks",
    "line_total_value": "sums",
    "wrong_line_list": "sums",
    "two_document_mismatch_label": "mismatch",
}
