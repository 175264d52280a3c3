"""Geometry, and the parts that its scenes share.

A `sketch` is built by `constructions` and `chords`, and becomes a `figure`: points, lines and marks.
`layout` and `drawing` turn that into ink in one of the `styles`, and `reading` turns it back.
`theorems` finds what the marks imply about angles, and `deduction` chains those into a worked solution.
"""
