"""The length marked x, by a chain of right triangles. The sides that they share are mostly irrational."""

from collections.abc import Iterator
from itertools import product

from trueink.authoring import Integer, Rng, Shortcut
from trueink.tasks.geometry.diagram import Diagram
from trueink.tasks.geometry.gluing import Gadget, Growth
from trueink.tasks.geometry.length_chains import Chain, asked, measured, printed, square_of
from trueink.tasks.geometry.reckoning import Rule, exact_root
from trueink.tasks.geometry.triangle_relations.scene import SCENE

# One triangle alone needs a Pythagorean triple that is not too slender.
IN_TRIPLES = (6, 8, 9, 10, 12, 15, 16, 17, 18, 20, 21, 24, 25, 28, 29, 30, 32, 34, 35, 36)


def right_triangle(rng: Rng) -> Gadget:
    return Gadget(
        {"A": 1 + 0j, "B": rng.uniform(0.5, 0.95) * 1j, "C": 0j},
        ("AB", "AC", "BC"),
        ("AC", "BC", "AB"),
        lambda a, b, c: a + b == c,
        squares=("ACB",),
    )


def pythagoras(diagram: Diagram) -> Iterator[Rule]:
    mesh = diagram.mesh
    for first, vertex, second in diagram.right_angles:
        for a, b in product(mesh.along(vertex, first), mesh.along(vertex, second)):
            if mesh.line(a, b):
                spans = square_of(vertex, a), square_of(vertex, b), square_of(a, b)
                yield Rule("pythagoras", spans, (1, 1, -1), parts=((a, vertex, b), (vertex,)))


def _completed_triple(diagram: Diagram) -> int | None:
    """Of the triples that a printed length next to x is part of, the side nearest to what x measures."""
    beside = [number for ends, number in printed(diagram).items() if not set(ends).isdisjoint(asked(diagram))]
    sides = [
        x for x in range(3, 60) if any(x != n and exact_root(abs(x * x + s * n * n)) for n in beside for s in (1, -1))
    ]
    drawn = measured(diagram)
    return min(sides, key=lambda side: abs(side - drawn), default=None)


PYTHAGOREAN_CHAIN_VALUE = Chain(
    Growth((right_triangle,), ((1, 0), (2, 0), (4, 0), (8, 2), (13, 3)), squared=True, in_proportion=False), pythagoras
).task(
    SCENE,
    "How long is x, by a chain of right triangles?",
    Integer(levels=[IN_TRIPLES, *[range(10, 37)] * 4]),
    [
        Shortcut("complete a Pythagorean triple", _completed_triple),
        Shortcut("add all the squares", lambda diagram: round(sum(n * n for n in printed(diagram).values()) ** 0.5)),
    ],
)
