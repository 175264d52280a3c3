"""From a code to its output, from an output to its code, and the symbol that a code lacks."""

from dataclasses import replace
from itertools import product
from typing import Annotated, Any

from trueink.authoring import Axis, Letter, Operands, Reject, Rng, Solution, Step, Task, only, require
from trueink.kit import cards
from trueink.tasks.symbolic.radial_code_wheel import shortcuts
from trueink.tasks.symbolic.radial_code_wheel.content import (
    LABEL_DIGITS,
    LABEL_LETTERS,
    RINGS,
    SYMBOLS,
    Wheel,
    WheelParams,
    eight_codes,
    paired_up,
    random_wheel,
    rival_codes,
)
from trueink.tasks.symbolic.radial_code_wheel.scene import SCENE

# By level, how many labels lie from the output card's to the one that is meant. Short ways would need no counting.
_SHIFTS = {4: range(6, 41), 5: range(12, 57)}
# By level, how often that many are counted.
_COUNTS = {4: 1, 5: 5}


class OutputParams(WheelParams):
    similar_labels: Annotated[
        bool,
        Axis("Whether the options share two letters and three digits.", (False, True), levels=[False] * 3 + [True] * 2),
    ]


class MissingParams(WheelParams):
    missing_ring: Annotated[str, Axis("The ring whose symbol is missing.", RINGS)]


def _propose_output(rng: Rng, params: OutputParams, letter: str) -> tuple[Wheel, Operands]:
    code, *rivals = codes = rival_codes(rng)
    alike = product(rng.sample(LABEL_LETTERS, 2), rng.sample(LABEL_DIGITS, 3))
    placed = dict(zip(codes, rng.shuffled(map("".join, alike)), strict=True))
    wheel = random_wheel(rng, params, placed if params.similar_labels else {})
    label_of = dict(wheel.rim)
    options = cards.lettered(rng, label_of[code], [label_of[rival] for rival in rivals], letter)
    return replace(wheel, code=code, options=tuple(options.items())), {}


def _propose_code(rng: Rng, params: WheelParams, letter: str) -> tuple[Wheel, Operands]:
    code, *rivals = eight_codes(rng)
    options = cards.lettered(rng, code, rivals, letter)
    return _pointing_to(code, replace(random_wheel(rng, params), options=tuple(options.items())), rng, params.level)


def _propose_missing(rng: Rng, params: MissingParams, symbol: str) -> tuple[Wheel, Operands]:
    with_gap = "".join("?" if ring == params.missing_ring else rng.choice(SYMBOLS) for ring in RINGS)
    wheel = replace(random_wheel(rng, params), code=with_gap)
    if params.level in _SHIFTS and params.symbol_order != "fixed":
        wheel = paired_up(wheel)
    return _pointing_to(with_gap.replace("?", symbol), wheel, rng, params.level)


def _pointing_to(code: str, wheel: Wheel, rng: Rng, level: int) -> tuple[Wheel, Operands]:
    """The wheel with an output card that leads to this code, and to another answer if one counts the wrong way."""
    if level not in _SHIFTS:
        return replace(wheel, output=dict(wheel.rim)[code]), {"output_card": "plain"}
    answer = only((each for each, its in shortcuts.offered_codes(wheel).items() if its == code), "answer")
    way = rng.choice((1, -1))
    for count in rng.shuffled(_SHIFTS[level]):
        pointing = wheel.leading_to(code, way * count, _COUNTS[level])
        mistaken = shortcuts.after_counting(pointing, -pointing.shift)
        if not wheel.options:
            mistaken.add(shortcuts.symbol_after_counting(pointing, -pointing.shift))
        if answer not in mistaken and len(set(pointing.starts)) == pointing.counts:
            return pointing, {"output_card": "shifted" if pointing.counts == 1 else "chained"}
    raise Reject("the way of counting would not matter")


def _route(wheel: Wheel) -> dict[str, str]:
    """The findings on the code that is wanted."""
    code = wheel.wanted_code
    findings = {"code": code, "output": dict(wheel.rim)[code], "terminal_id": f"terminal-{code}"}
    for depth, ring in enumerate(RINGS, 1):
        findings |= {f"{ring}_id": f"symbol-{code[:depth]}", f"{ring}_symbol": code[depth - 1]}
    return findings


def _finding_the_output(wheel: Wheel) -> list[Step]:
    if not wheel.shift:
        return [Step("find")]
    labels, way, steps = wheel.labels, 1 if wheel.shift > 0 else -1, list[Step]()
    for start in wheel.starts:
        code, label = wheel.rim[start]
        passed = [labels[(start + way * count) % len(labels)] for count in range(1, abs(wheel.shift) + 1)]
        key = "jump" if steps else "start"
        steps.append(Step(key, start=label, start_id=f"terminal-{code}", reached=code[::-1], backwards=code))
        steps.append(Step("count_clockwise" if way > 0 else "count_anticlockwise", count=len(passed), passed=passed))
    return [*steps, Step("find")]


def _choose(wheel: Wheel, finding: str, steps: list[Step]) -> Solution:
    """The option that shows this finding of the route."""
    route = _route(wheel)
    letter = only((letter for letter, words in wheel.options if words == route[finding]), f"option with the {finding}")
    witnesses = {f"{ring}_ring_symbol": route[f"{ring}_id"] for ring in RINGS}
    return Solution(letter, witnesses, steps, route, options={each: f"option-{each}" for each, _ in wheel.options})


def _solve_missing(wheel: Wheel) -> Solution:
    route, gap = _route(wheel), wheel.code.index("?")
    symbol = route["code"][gap]
    require(wheel.code.replace("?", symbol) == route["code"], "no symbol completes the code")
    options = {each: f"terminal-{wheel.code.replace('?', each)}" for each in SYMBOLS}
    findings = {"missing_ring": RINGS[gap], **route}
    return Solution(symbol, route[f"{RINGS[gap]}_id"], _finding_the_output(wheel), findings, options=options)


def _identity(wheel: Wheel) -> Any:
    """The labels' spelling and the options' order make no new puzzle."""
    return wheel.codes, wheel.code, wheel.wanted_code, wheel.shift, set(shortcuts.offered_codes(wheel).values())


CODE_OUTPUT_LABEL = Task(
    SCENE,
    "Which option shows the output label that a three-symbol code reaches on the wheel?",
    lambda wheel: _choose(wheel, "output", []),
    answer=Letter("ABCDEF", param="correct_option_letter", as_string=True),
    annotation="point_map",
    params=OutputParams,
    propose=_propose_output,
    identity=_identity,
    shortcuts=shortcuts.ON_OPTIONS,
    features=shortcuts.features,
)

OUTPUT_CODE_MATCH_LABEL = Task(
    SCENE,
    "Which of eight codes reaches a given output label on the wheel?",
    lambda wheel: _choose(wheel, "code", _finding_the_output(wheel)),
    answer=Letter("ABCDEFGH", param="correct_option_letter", as_string=True),
    annotation="point_map",
    propose=_propose_code,
    identity=_identity,
    shortcuts=(*shortcuts.ON_OPTIONS, *shortcuts.WITHOUT_COUNTING),
    features=shortcuts.features,
    version=3,
)

MISSING_CODE_SYMBOL_LABEL = Task(
    SCENE,
    "Which symbol completes a code, so that it reaches a given output label on the wheel?",
    _solve_missing,
    answer=Letter(SYMBOLS, param="missing_symbol", as_string=True),
    annotation="point",
    params=MissingParams,
    propose=_propose_missing,
    identity=_identity,
    shortcuts=(*shortcuts.ON_A_MISSING_SYMBOL, *shortcuts.WITHOUT_COUNTING),
    features=shortcuts.features,
    version=3,
)
