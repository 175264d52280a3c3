"""What a register of geared dials reads, or how much it has gained between two readings."""

from collections.abc import Callable, Iterator

from trueink.authoring import Integer, Operands, Rng, Shortcut, Solution, Step, Task, require
from trueink.tasks.physics.analog_meter.content import Board, Dial, needle_of
from trueink.tasks.physics.analog_meter.scene import SCENE, Params

PLACES = (3, 4, 5, 5, 6)
# By level, how often a digit is 8, 9 or 0, which leaves the pointer on its left all but on a digit.
_CLOSE_CALLS = (0, 0.2, 0.45, 0.5, 0.6)
Register = tuple[Dial, ...]


def geared(reading: float, places: int, last_clockwise: bool) -> Register:
    """Neighbours mesh, and so turn opposite ways."""
    powers = reversed(range(places))
    return tuple(Dial(10**power, last_clockwise == (power % 2 == 0), reading / 10**power % 10) for power in powers)


def propose(rng: Rng, params: Params, aim: float) -> tuple[Board, Operands]:
    places, close = PLACES[params.level - 1], _CLOSE_CALLS[params.level - 1]
    plain = range(2, 8) if params.level == 1 else range(10)

    def reading() -> float:
        lower = [rng.choice((8, 9, 9, 0) if rng.chance(close) else plain) for _ in range(places - 1)]
        return int("".join(map(str, [rng.randint(1, 9), *lower]))) + rng.uniform(0.3, 0.75)

    readings, clockwise = sorted(reading() for _ in range(1 if params.level < 4 else 2)), rng.chance(0.5)
    registers = {name: geared(each, places, clockwise) for name, each in zip("AB", readings, strict=False)}
    return Board(registers=registers), {"registers": "one" if len(registers) == 1 else "two"}


def _digits(register: Register) -> list[int]:
    """Each pointer is as far past its digit as the next one is round its dial."""
    beyond = [dial.position / 10 for dial in register[1:]] + [0.5]
    return [round(dial.position - part) % 10 for dial, part in zip(register, beyond, strict=True)]


def _value(register: Register, digits: Callable[[Register], list[int]] = _digits) -> int:
    return sum(digit * dial.worth for digit, dial in zip(digits(register), register, strict=True))


def _gain(board: Board, digits: Callable[[Register], list[int]] = _digits) -> int:
    *earlier, later = (_value(register, digits) for register in board.registers.values())
    return later - sum(earlier)


def read_registers(board: Board) -> Solution:
    steps, needles = [], []
    for name, register in board.registers.items():
        require(all(0.02 < dial.position < 9.98 for dial in register), "a pointer is too near 0")
        for index, (dial, digit) in enumerate(zip(register, _digits(register), strict=True)):
            needles.append(needle_of(f"{name}-{index}"))
            way, close = "clockwise" if dial.clockwise else "anticlockwise", dial.position - digit
            key = "just_short" if close > 0.85 else "just_past" if close < 0.1 else "dial"
            steps.append(Step(key, worth=dial.worth, way=way, tip=needles[-1][1], digit=digit, next=(digit + 1) % 10))
        steps.append(Step("register", name=name, value=_value(register)))
    gain = _gain(board)
    require(gain > 0, "the register has gained nothing")
    if len(board.registers) == 2:
        steps.append(Step("difference", high=_value(board.registers["B"]), low=_value(board.registers["A"]), gap=gain))
    return Solution(gain, needles, steps)


def with_the_register_run_on(board: Board, rng: Rng) -> Iterator[Board]:
    name, register = list(board.registers.items())[-1]
    for more in rng.shuffled((-3, -2, -1, 1, 2, 3)):
        reading = _value(register) + register[-1].position % 1 + more
        yield Board(registers={**board.registers, name: geared(reading, len(register), register[-1].clockwise)})


def _misread(title: str, digit: Callable[[Dial], float]) -> Shortcut:
    return Shortcut(title, lambda board: _gain(board, lambda register: [int(digit(dial)) % 10 for dial in register]))


MULTI_DIAL_REGISTER_VALUE = Task(
    SCENE,
    "What does a register of dials that turn in alternate directions read, or gain between two readings?",
    read_registers,
    answer=Integer(among=300),
    annotation="segment_set",
    propose=propose,
    edits=with_the_register_run_on,
    shortcuts=(
        _misread("the nearest digits", lambda dial: dial.position + 0.5),
        _misread("a pointer just short of a digit has reached it", lambda dial: dial.position + 0.2),
        _misread("every dial runs clockwise", lambda dial: dial.position if dial.clockwise else 10 - dial.position),
        _misread("the pointers' tails", lambda dial: dial.position + 5),
    ),
)
