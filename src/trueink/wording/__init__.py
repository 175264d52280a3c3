"""The wording in prompts/, and the prompts and worked solutions that are made from it."""
