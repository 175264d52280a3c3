"""The task protocol, and all that is done once for every task: seeds, retries, prompts, checks, the record."""
