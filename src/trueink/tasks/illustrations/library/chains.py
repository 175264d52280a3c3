"""The title of the book at the end of a chain of moves, each relative to the book before."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple

from trueink.authoring import Operands, Reject, Rng, Shortcut, Solution, Step, Task, Text, only, require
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
    ("color", "bands", "across", "across", "taller", "dot", "dot", "dot"),
)
# By level, the words that the prompt must explain.
TERMS = ("none", "none", "bands", "heights", "heights_and_dots")
FARTHEST = (1, 2, 2, 3, 4)
ORDINALS = ("first", "second", "third", "fourth", "fifth", *(f"{number}th" for number in range(6, 21)))
# A move by dots goes to the 12th at the nearest. Where there are such moves, a book is this much likelier to have one.
_FEWEST_DOTS, _DOT_ODDS = 12, 3
# A spine's middle line passes this far inside the spine above or below.
PLUMB_MARGIN = 7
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
        "dot": lambda book: book.trim.dot,
        "taller": lambda book: book.tall > here.tall,
    }
    onward = range(index - 1, -1, -1) if move.side == "left" else range(index + 1, len(books))
    fits, count = tests[move.kind], ORDINALS.index(move.nth) + 1
    found = list(islice(((row, n) for n in onward if fits(books[n])), count))
    return found if len(found) == count else []


def _is_plain(shelves: Shelves, start: Position, end: Position, move: Move) -> bool:
    here, there = shelves[start[0]][start[1]], shelves[end[0]][end[1]]
    return move.kind != "across" or abs(there.x - here.x) <= there.wide / 2 - PLUMB_MARGIN


def _any_move(rng: Rng, kind: str, level: int) -> Move:
    if kind == "across":
        return Move(kind, rng.choice(("above", "below")))
    if kind == "dot":
        return Move(kind, rng.choice(("left", "right")), rng.choice(ORDINALS[_FEWEST_DOTS - 1 :]), 1)
    what: str | int = rng.choice(COLORS) if kind == "color" else rng.randint(2, 4) if kind == "bands" else ""
    nths = ORDINALS[1:5] if kind == "book" else ORDINALS[level // 4 : FARTHEST[level - 1]]
    return Move(kind, rng.choice(("left", "right")), rng.choice(nths), what)


def _end(shelves: Shelves, at: Position, move: Move) -> Position:
    """Where the move ends. One that leads nowhere stays put."""
    return (_counted(shelves, at, move) or [at])[-1]


def _walk(rng: Rng, shelves: Shelves, start: Position, level: int) -> list[Move]:
    """Plain moves that meet no book twice. It stops short where it finds none.

    Walks from nearby books tend to merge, which would forgive a slip. So no move may bring a stray back: one who
    skipped an earlier move, or who ignored heights.
    """
    moves, visited, strays = list[Move](), [start], set[Position]()
    for kind in rng.shuffled(MOVES[level - 1]):
        here = visited[-1]
        for move in (_any_move(rng, kind, level) for _ in range(6)):
            there = _end(shelves, here, move)
            if there in visited or not _is_plain(shelves, here, there, move):
                continue
            astray = {here, *(_end(shelves, stray, move) for stray in strays)}
            if kind == "taller":
                astray.add(_end(shelves, here, move._replace(kind="book")))
            if there not in astray:
                moves.append(move)
                visited.append(there)
                strays = astray
                break
        else:
            break
    return moves


def propose(rng: Rng, params: Params, _: object) -> tuple[Bookcase, Operands]:
    level = params.level
    width, rows, _bays = CASES[level - 1]
    trims = ALL_TRIMS + [trim for trim in ALL_TRIMS if trim.dot and "dot" in MOVES[level - 1]] * (_DOT_ODDS - 1)
    case, _section = bookcase(
        rng,
        (width, rows, 1),
        Manner(20, titled=True),
        lambda _: rng.choices(trims, k=rng.choice(SHELVED[level - 1])),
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
            start, section = shelves[row][index].title, case.sections[row].name
            return case, {"start": start, "section": section, "terms": TERMS[level - 1], **worded}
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
            at = _end(shelves, at, move)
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
        _mistaken("the later half of the moves only", lambda moves: moves[len(moves) // 2 :]),
        _mistaken(
            "heights left out", lambda moves: [m._replace(kind="book") if m.kind == "taller" else m for m in moves]
        ),
        _mistaken("the moves in reverse order", lambda moves: moves[::-1]),
        _mistaken("always the nearest that fits", lambda moves: [move._replace(nth="first") for move in moves]),
        _mistaken(
            "every book counted", lambda moves: [m if m.kind == "across" else m._replace(kind="book") for m in moves]
        ),
    ),
)
