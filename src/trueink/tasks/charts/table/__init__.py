"""Statistical and financial tables, with spanning headers, subtotals, footnotes and negatives in brackets."""

TASKS = {
    "nested_header_cell_value": "lookup",
    "filtered_column_mean": "columns",
    "column_rank_label": "columns",
    "footnote_adjusted_value": "footnotes",
    "wrong_subtotal_label": "subtotals",
    "two_table_join_value": "join",
}
