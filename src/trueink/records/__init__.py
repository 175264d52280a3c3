"""Samples and their records. Nothing here runs a task, so it suits stored records of any version."""
