"""The scene of a reference graph beside lettered options. Nodes have no labels, and stand on a ring."""

from collections.abc import Iterable, Iterator, Mapping
from string import ascii_uppercase

import numpy as np

from trueink.authoring import LARGE, Ink, Look, Mark, Reading, Rng, Scene, Spot
from trueink.kit.cards import slots
from trueink.picture import Box, Element, Outline, Picture, group, mix, path
from trueink.picture.outline import bearing, polar
from trueink.tasks.graph.node_link.drawing import node
from trueink.tasks.graph.node_link.reading import read_edges
from trueink.tasks.graph.node_link.sampling import StyleParams
from trueink.tasks.graph.node_link.styles import STYLES, Paints

REFERENCE = "Reference"
# For each node, clockwise from the right, its neighbours.
Shape = tuple[frozenset[int], ...]
Cards = Mapping[str, Shape]


def shape_of(count: int, edges: Iterable[tuple[int, int]]) -> Shape:
    neighbours: list[set[int]] = [set() for _ in range(count)]
    for one, other in edges:
        neighbours[one].add(other)
        neighbours[other].add(one)
    return tuple(map(frozenset, neighbours))


def edges_of(shape: Shape) -> list[tuple[int, int]]:
    return [(one, other) for one, others in enumerate(shape) for other in sorted(others) if one < other]


def rearranged(shape: Shape, rng: Rng) -> Shape:
    order = rng.shuffled(range(len(shape)))
    return shape_of(len(shape), ((order[one], order[other]) for one, other in edges_of(shape)))


def _draw(cards: Cards, look: Look) -> Picture:
    paints = STYLES[look.choices["style"]](LARGE, look)
    boxes = slots(Box(24, 34, LARGE.width - 24, LARGE.height - 24), 3, 2, 10)
    titles = [REFERENCE, *ascii_uppercase[: len(cards) - 1]]
    drawn = [
        group(_card(title, cards[title], box, paints, look), id=f"option-{title}")
        for title, box in zip(titles, boxes, strict=True)
    ]
    return look.page(LARGE, [*paints.behind, *drawn])


def _card(title: str, shape: Shape, box: Box, paints: Paints, look: Look) -> Iterator[Element]:
    frame = paints.ink if title == REFERENCE else mix(paints.ink, paints.ground, 0.45)
    yield path(Outline.rect(box, 8), paints.ground, frame, 3.5 if title == REFERENCE else 1.5)
    yield look.text(title, (box.x0 + 16, box.y0 + 26), 17, "card_title", paints.ink, align="left")
    centre, radius = (box.centre[0], box.centre[1] + 18), min(box.width, box.height - 50) / 2 - 22
    first = look.stream("ring", title).uniform(0.1, 0.9)
    points = [polar(centre, radius, (first + index) * 360 / len(shape)) for index in range(len(shape))]
    for one, other in edges_of(shape):
        line = Outline.line([points[one], points[other]])
        yield path(line, None, paints.line, paints.width, id=f"edge-{title}-{one}-{other}")
    for index, at in enumerate(points):
        yield node(look, "", at, 11, paints, f"node-{title}-{index}")


def _read(ink: Ink) -> Reading:
    cards, places = {}, dict[str, Mark | Spot]()
    for card in ink.all("option"):
        x, y = np.mean([each.centre for each in card.all("node")], axis=0).tolist()
        ring = sorted(card.all("node"), key=lambda each: bearing((x, y), each.centre))
        edges, _ = read_edges({str(index): each for index, each in enumerate(ring)}, card.all("edge"))
        cards[card.text] = shape_of(len(ring), ((int(one), int(other)) for one, other in edges))
        places |= {f"node-{card.text}-{index}": each for index, each in enumerate(ring)}
        places[f"option-{card.text}"] = card
    return Reading(cards, places)


def _with_another_reference(cards: Cards, rng: Rng) -> Iterator[Cards]:
    for title in rng.shuffled(sorted(cards.keys() - {REFERENCE})):
        yield {**cards, REFERENCE: rearranged(cards[title], rng)}


CARDS_SCENE = Scene(
    version=1, params=StyleParams, draw=_draw, read=_read, edits=_with_another_reference, contrast={"edge": 3}
)
