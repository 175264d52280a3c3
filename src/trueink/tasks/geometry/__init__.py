"""Geometry, and the parts that its scenes share.

A `sketch` is built by `constructions` and `chords`, and becomes a `figure`: points, lines and marks.
`layout` and `drawing` turn that into ink in one of the `styles`, and `reading` turns it back.
`theorems` finds what the marks imply about angles, and `deduction` chains those into a worked solution.

Where lines may cross at no dot, a draft (`drafting`), grown by `gluing` or by a scene, becomes a `diagram`.
`diagram_drawing` and `diagram_reading` take it to ink and back, and `reckoning` chains a scene's rules about it.
`length_chains` has what the tasks that ask for a length share.
"""
