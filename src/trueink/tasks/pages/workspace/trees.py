"""The task that gives the path of the selected item in the file tree."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from trueink.authoring import Rng, Shortcut, Solution, Step, Task, Text, require
from trueink.tasks.pages.workspace.content import Node, Screen, Window
from trueink.tasks.pages.workspace.sampling import Size, tree_of, window_of
from trueink.tasks.pages.workspace.scene import SCENE, Params

# Rows in each pane, names in the tree, and the depth of the selected one.
_LEVELS = {1: (5, 12, 1), 2: (6, 17, 2), 3: (9, 28, 4), 4: (11, 34, 6), 5: (12, 47, 8)}


def _selecting(window: Window, tree: Sequence[Node], chosen: int) -> Screen:
    return (replace(window, tree=tuple(node._replace(selected=n == chosen) for n, node in enumerate(tree))),)


def _lineage(tree: Sequence[Node], index: int) -> list[int]:
    """From the top folder down to this node."""
    line = [index]
    for above in reversed(range(index)):
        if tree[above].depth < tree[line[0]].depth:
            line.insert(0, above)
    return line


def sample(rng: Rng, params: Params) -> Screen:
    """Other branches lie between the selected item and the folders above it."""
    rows, count, depth = _LEVELS[params.level]
    window = window_of(rng, Size(rows))
    tree = tree_of(rng, window.title, count, min(depth + 1, 8))
    deep = [n for n, node in enumerate(tree) if node.depth == depth and n - _lineage(tree, n)[0] >= 3 * depth - 2]
    require(deep, "no item is deep enough")
    chosen = rng.choice(deep)
    require(_lineage(tree, chosen)[0] > 0 or rng.chance(0.2), "the first folder would be on too many paths")
    return _selecting(window, tree, chosen)


def _selected(screen: Screen) -> int:
    return [node.selected for node in screen[0].tree].index(True)


def _path(screen: Screen, line: Sequence[int]) -> str:
    return "/".join(screen[0].tree[index].name for index in line)


def solve(screen: Screen) -> Solution:
    tree = screen[0].tree
    line = _lineage(tree, _selected(screen))
    steps = [
        Step("selected" if tree[n].selected else "parent", name=tree[n].name, place=f"node-{n}") for n in line[::-1]
    ]
    return Solution(_path(screen, line), [f"node-{index}" for index in line], steps, among=len(tree))


def select_another(screen: Screen, rng: Rng) -> Iterator[Screen]:
    (window,), index = screen, _selected(screen)
    for other in sorted(range(len(window.tree)), key=lambda other: abs(other - index)):
        yield _selecting(window, window.tree, other)


def _nearest_open_folders(screen: Screen) -> str:
    tree, index = screen[0].tree, _selected(screen)
    folders = [n for n in range(index) if tree[n + 1].depth > tree[n].depth]
    return _path(screen, [*folders[-tree[index].depth :], index])


def _first_of_each_depth(screen: Screen) -> str:
    depths, index = [node.depth for node in screen[0].tree], _selected(screen)
    return _path(screen, [*map(depths.index, range(depths[index])), index])


def _first_of_its_name(screen: Screen) -> str:
    tree = screen[0].tree
    return _path(screen, _lineage(tree, [node.name for node in tree].index(tree[_selected(screen)].name)))


TREE_PATH_LABEL = Task(
    SCENE,
    "What is the full path of the item that is selected in the file tree?",
    solve,
    sample=sample,
    edits=select_another,
    answer=Text(shown_as="Folder/Subfolder/Item"),
    annotation="bbox_sequence",
    shortcuts=[
        Shortcut("take the nearest open folders above it", _nearest_open_folders),
        Shortcut("take the first folder at each depth", _first_of_each_depth),
        Shortcut("take the first item of that name", _first_of_its_name),
    ],
)
