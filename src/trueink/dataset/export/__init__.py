"""Exports. A format is a `format.Format` in a module of its own, named in `run.FORMATS`."""
