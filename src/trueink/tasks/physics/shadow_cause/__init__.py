"""A floor seen from high above, with one solid, its shadows and six lamps around it."""

TASKS = {"light_source_label": "questions", "lit_lamp_count": "questions", "shadow_outcome_label": "questions"}
