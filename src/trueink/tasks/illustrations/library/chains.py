"""The title of the book at the end of a chain of moves, each relative to the book before."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from trueink.protocol.vocabulary import Operands, Reject, Rng, Shortcut, Solution, Step, Task, Text, only, require
from trueink.tasks.illustrations.library.content import BANDS, COLORS, Bookcase, Item, places
from trueink.tasks.illustrations.library.scene import SCENE, Params
from trueink.tasks.illustrations.library.stocking import ALL_TRIMS, CASES, Manner, bookcase

SHELVED = (range(9, 13), range(15, 20), range(20, 27), range(32, 38), range(42, 48))
# By level, the kinds of move, which are made in any order.
MOVES = (
    ("color",),
    ("book", "color"),
    ("color", "bands", "across"),
    ("color", "bands", "across", "taller"),
    ("color", "bands", "bands", "across", "across", "taller"),
)
FARTHEST = (1, 2, 2, 3, 4)
ORDINALS = ("first", "second", "third", "fourth", "fifth")
# A spine's middle line passes this far inside the spine above or below, and compared heights differ by this much.
PLUMB_MARGIN, HEIGHT_MARGIN = 7, 8
_MOST_MOVES, _TRIES = max(map(len, MOVES)), 40

Shelves = list[list[Item]]
Position = tuple[int, int]


class Move(NamedTuple):
    """To the `nth` book on one `side` that is of a `kind`; or, `across` shelves, to the one above or below."""

    kind: str
    side: str
    nth: str = "first"
    what: str | int = ""


def _counted(shelves: Shelves, at: Position, move: Move) -> list[Position]:
    """The books that the move counts, of which the last is where it ends. Empty if it leads nowhere."""
    row, index = at
    here, books = shelves[row][index], shelves[row]
    if move.kind == "across":
        row += -1 if move.side == "above" else 1
        beyond = shelves[row] if 0 <= row < len(shelves) else []
        return [(row, n) for n, book in enumerate(beyond) if abs(book.x - here.x) < book.wide / 2]
    tests: dict[str, Callable[[Item], bool]] = {
        "book": lambda book: True,
        "color": lambda book: book.trim.color == move.what,
        "bands": lambda book: book.trim.bands == move.what,
        "taller": lambda book: book.tall > here.tall,
    }
    onward = range(index - 1, -1, -1) if move.side == "left" else range(index + 1, len(books))
    found, count = [(row, n) for n in onward if tests[move.kind](books[n])], ORDINALS.index(move.nth) + 1
    return found[:count] if len(found) >= count else []


def _is_plain(shelves: Shelves, start: Position, end: Position, move: Move) -> bool:
    here, there = shelves[start[0]][start[1]], shelves[end[0]][end[1]]
    if move.kind == "across":
        return abs(there.x - here.x) <= there.wide / 2 - PLUMB_MARGIN
    passed = shelves[start[0]][min(start[1], end[1]) : max(start[1], end[1]) + 1]
    return move.kind != "taller" or all(abs(b.tall - here.tall) >= HEIGHT_MARGIN for b in passed if b is not here)


def _any_move(rng: Rng, kind: str, level: int) -> Move:
    if kind == "across":
        return Move(kind, rng.choice(("above", "below")))
    what: str | int = rng.choice(COLORS) if kind == "color" else rng.randint(2, 4) if kind == "bands" else ""
    nths = ORDINALS[1:] if kind == "book" else ORDINALS[level // 4 : FARTHEST[level - 1]]
    return Move(kind, rng.choice(("left", "right")), rng.choice(nths), what)


def _walk(rng: Rng, shelves: Shelves, start: Position, level: int) -> list[Move]:
    """Plain moves that meet no book twice. It stops short where it finds none."""
    moves, visited = list[Move](), [start]
    for kind in rng.shuffled(MOVES[level - 1]):
        for move in (_any_move(rng, kind, level) for _ in range(6)):
            counted = _counted(shelves, visited[-1], move)
            if counted and counted[-1] not in visited and _is_plain(shelves, visited[-1], counted[-1], move):
                moves.append(move)
                visited.append(counted[-1])
                break
        else:
            break
    return moves


def propose(rng: Rng, params: Params, _: object) -> tuple[Bookcase, Operands]:
    level = params.level
    width, rows, _bays = CASES[level - 1]
    case, _section = bookcase(
        rng,
        (width, rows, 1),
        Manner(20, titled=True),
        lambda _: rng.choices(ALL_TRIMS, k=rng.choice(SHELVED[level - 1])),
    )
    shelves = [section.books for section in case.sections]
    for _try in range(_TRIES):
        row = rng.randrange(rows)
        index = rng.randrange(len(shelves[row]))
        moves = _walk(rng, shelves, (row, index), level)
        if len(moves) == len(MOVES[level - 1]):
            moves += [Move("none", "")] * (_MOST_MOVES - len(moves))
            worded = {
                f"{field}{n}": value for n, move in enumerate(moves, 1) for field, value in move._asdict().items()
            }
            return case, {"start": shelves[row][index].title, "section": case.sections[row].name, **worded}
    raise Reject("no chain of plain moves was found")


def _moves(operands: Operands) -> list[Move]:
    moves = [Move(*(operands[f"{field}{n}"] for field in Move._fields)) for n in range(1, _MOST_MOVES + 1)]
    return [move for move in moves if move.kind != "none"]


def _find(shelves: Shelves, title: str) -> Position:
    everywhere = ((row, n) for row, books in enumerate(shelves) for n, book in enumerate(books) if book.title == title)
    return only(everywhere, "book of that title")


def solve(case: Bookcase, start: str, **operands: Any) -> Solution:
    shelves = [section.books for section in case.sections]
    at = _find(shelves, start)
    chain = [shelves[at[0]][at[1]]]
    steps = [Step("start", title=start, book=chain[0].place)]
    for move in _moves(operands):
        counted = _counted(shelves, at, move)
        require(bool(counted) and _is_plain(shelves, at, counted[-1], move), "a move leads to no plain book")
        books, at = [shelves[row][index] for row, index in counted], counted[-1]
        chain.append(books[-1])
        steps.append(Step(f"move_{move.kind}", books=places(books), title=books[-1].title, **move._asdict()))
    return Solution(chain[-1].title, places(chain), steps, among=sum(map(len, shelves)))


def edits(case: Bookcase, rng: Rng, **operands: Any) -> Iterator[Bookcase]:
    """A book on the last shelf has another colour or other bands. Failing that, the last book changes its title."""
    title = solve(case, **operands).answer
    shelves = [section.books for section in case.sections]
    row, index = _find(shelves, str(title))
    for book in rng.shuffled(shelves[row]):
        trims = [book.trim._replace(color=color) for color in COLORS] + [book.trim._replace(bands=n) for n in BANDS]
        yield from (case.with_item(book, book._replace(trim=trim)) for trim in trims if trim != book.trim)
    last = shelves[row][index]
    for other in rng.shuffled(shelves[row]):
        if other != last:
            renamed = case.with_item(last, last._replace(title=other.title))
            yield renamed.with_item(other, other._replace(title=last.title))


def _mistaken(name: str, change: Callable[[list[Move]], Sequence[Move]]) -> Shortcut:
    def guess(case: Bookcase, start: str, **operands: Any) -> str | None:
        shelves, moves = [section.books for section in case.sections], _moves(operands)
        if change(moves) == moves:
            return None
        at = _find(shelves, start)
        for move in change(moves):
            at = (_counted(shelves, at, move) or [at])[-1]
        return shelves[at[0]][at[1]].title

    return Shortcut(name, guess)


def _skips() -> Iterator[Shortcut]:
    def without(index: int) -> Callable[[list[Move]], list[Move]]:
        return lambda moves: moves[:index] + moves[index + 1 :]

    return (_mistaken(f"move {index + 1} skipped", without(index)) for index in range(_MOST_MOVES))


RELATION_CHAIN_LABEL = Task(
    SCENE,
    "Which book is reached by a chain of moves along and between the shelves?",
    solve,
    answer=Text(shown_as="TITLE"),
    annotation="bbox_sequence",
    propose=propose,
    edits=edits,
    shortcuts=(
        *_skips(),
        _mistaken("the last move only", lambda moves: moves[-1:]),
        _mistaken("the moves in reverse order", lambda moves: moves[::-1]),
        _mistaken("always the nearest that fits", lambda moves: [move._replace(nth="first") for move in moves]),
        _mistaken(
            "every book counted", lambda moves: [m if m.kind == "across" else m._replace(kind="book") for m in moves]
        ),
    ),
)
