"""How many legs, stars, spokes or keys a familiar thing has in this picture."""

from trueink.authoring import Integer, Operands, Rng, Shortcut, Solution, Step, Task
from trueink.tasks.illustrations.altered_familiar.content import THINGS, Display, Thing
from trueink.tasks.illustrations.altered_familiar.scene import SCENE, Params

_CREATURES = ("starfish", "beetle", "spider", "octopus")
# By level: what may be asked about, how many things are shown, and how far a count may be from the usual.
ASKED = (
    _CREATURES,
    ("spider", "octopus", "liberia", "europe"),
    ("spider", "octopus", "liberia", "europe"),
    ("india", "states", "piano"),
    ("india", "piano"),
)
SHOWN, SPREADS = (2, 4, 4, 3, 3), (2, 2, 3, 5, 5)
NONE = "none"


def propose(rng: Rng, params: Params, _: object) -> tuple[Display, Operands]:
    """The answer is drawn evenly from around the usual count. At level 5 it adds the stars to another count."""
    level, spread = params.level - 1, SPREADS[params.level - 1]
    asked = rng.shuffled(["states", rng.choice(ASKED[level])]) if params.level == 5 else rng.sample(ASKED[level], 1)
    others = [kind for kind in dict.fromkeys(ASKED[level] + _CREATURES * (level < 3)) if kind not in asked]
    shown = rng.shuffled(asked + rng.sample(others, SHOWN[level] - len(asked)))
    # The piano needs a row of its own, so it comes first or last.
    kinds = sorted(shown, key=lambda kind: kind == "piano")[:: rng.choice((1, -1))]
    changes = {kind: rng.randint(max(-spread, 3 - THINGS[kind].usual), spread) for kind in kinds}
    if len(asked) == 2:
        total = changes[asked[0]]
        changes[asked[1]] = rng.randint(max(-spread, total - spread), min(spread, total + spread))
        changes[asked[0]] = total - changes[asked[1]]
    display = tuple(Thing(kind, THINGS[kind].usual + changes[kind]) for kind in kinds)
    return display, {"first": asked[0], "second": [*asked, NONE][1], "spread": spread}


def _counts(display: Display) -> dict[str, int]:
    return {each.kind: each.parts for each in display if isinstance(each, Thing)}


def _asked(first: str, second: str) -> list[str]:
    return [first] if second == NONE else [first, second]


def solve(display: Display, first: str, second: str, spread: int) -> Solution:
    """`spread` gives only the chance of a guess."""
    counts, steps, witnesses = _counts(display), [], []
    for kind in _asked(first, second):
        parts, familiar = [f"part-{kind}-{n}" for n in range(counts[kind])], THINGS[kind]
        steps.append(Step("thing", label=f"caption-{kind}", **familiar._asdict()))
        steps.append(Step("counted", parts=familiar.parts, found=parts, count=len(parts)))
        witnesses += parts
    if second != NONE:
        steps.append(Step("sum", first=counts[first], second=counts[second], total=len(witnesses)))
    return Solution(len(witnesses), witnesses, steps, among=2 * spread + 1)


def _remembered(display: Display, first: str, second: str) -> int:
    return sum(THINGS[kind].usual for kind in _asked(first, second))


def _more_or_fewer(display: Display, first: str, second: str) -> tuple[int, bool, bool]:
    usual, count = _remembered(display, first, second), sum(_counts(display)[kind] for kind in _asked(first, second))
    return usual, count > usual, count < usual


def _changed_like_another(display: Display, first: str, second: str) -> int:
    kind, count = next(pair for pair in _counts(display).items() if pair[0] not in (first, second))
    return _remembered(display, first, second) + count - THINGS[kind].usual


def _half_remembered(display: Display, first: str, second: str) -> int | None:
    return None if second == NONE else _counts(display)[first] + THINGS[second].usual


PART_COUNT = Task(
    SCENE,
    "How many legs, arms, stars, stripes, spokes or keys does a familiar thing have here?",
    solve,
    answer=Integer(),
    annotation="bbox_set",
    propose=propose,
    shortcuts=(
        Shortcut("the remembered answer", _remembered, blind=True),
        Shortcut("only whether it looks more or fewer than usual", _more_or_fewer),
        Shortcut("changed as much as another exhibit", _changed_like_another),
        Shortcut("one counted, and the other remembered", _half_remembered),
    ),
)
