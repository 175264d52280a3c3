"""A wheel of three rings of symbols, on which every three-symbol code leads outward to one output label."""

TASKS = {
    "code_output_label": "questions",
    "missing_code_symbol_label": "questions",
    "output_code_match_label": "questions",
}
