"""The audit, which measures the guarantees on fresh seeds, and goldens, which catch drift."""
