"""Which lettered setting of the inputs gives the outputs that are shown."""

from collections import defaultdict
from dataclasses import replace

from trueink.authoring import Letter, Operands, Rng, Shortcut, Solution, Step, Task, least, only, require
from trueink.tasks.symbolic.logic_gate_circuit.content import Bits, Circuit
from trueink.tasks.symbolic.logic_gate_circuit.mistakes import misreadings, require_care
from trueink.tasks.symbolic.logic_gate_circuit.scene import SCENE, Params
from trueink.tasks.symbolic.logic_gate_circuit.wiring import random_circuit
from trueink.tasks.symbolic.logic_gate_circuit.working import walk

LETTERS = ("ABCD", "ABCD", "ABCDEFGH", "ABCDEFGH", "ABCDEFGH")
INPUTS = (3, 4, 5, 6, 10)
WIDTHS = ((2,), (3, 2), (4, 4, 3), (6, 6, 5, 3), (7, 7, 6, 4, 3))


def propose(rng: Rng, params: Params, letter: str) -> tuple[Circuit, Operands]:
    """There is one option for each pattern of outputs, so every output must be worked out."""
    index = params.level - 1
    circuit = random_circuit(rng, params.level, INPUTS[index], WIDTHS[index])
    settings: dict[Bits, list[Bits]] = defaultdict(list)
    for setting, results in circuit.truth_table().items():
        settings[results].append(setting)
    require(len(settings) == len(LETTERS[index]), "some pattern of outputs never occurs")
    options = dict(zip(LETTERS[index], rng.shuffled(map(rng.choice, settings.values())), strict=True))
    circuit = replace(circuit, options=options, wanted=circuit.results(options[letter]))
    require_care(rng, params.level, circuit, _satisfying)
    return circuit, {}


def _satisfying(circuit: Circuit, outputs: slice = slice(None)) -> set[str]:
    wanted = circuit.wanted[outputs]
    return {letter for letter, setting in circuit.options.items() if circuit.results(setting)[outputs] == wanted}


def find_setting(circuit: Circuit) -> Solution:
    answer, options = only(_satisfying(circuit), "setting that gives the outputs"), sorted(circuit.options.items())
    others = [Step("gives", letter=each, bits=circuit.results(setting)) for each, setting in options if each != answer]
    steps = [
        Step("wanted", names=circuit.outputs, bits=circuit.wanted, letter=answer, card=f"option-{answer}"),
        *walk(circuit, circuit.options[answer]),
        Step("others", others=others),
    ]
    return Solution(answer, f"option-{answer}", steps, options={each: f"option-{each}" for each, _ in options})


def _from_the_others(circuit: Circuit) -> dict[str, int]:
    """In how many bits each option differs from the others, all told."""
    return {
        letter: sum(a != b for other in circuit.options.values() for a, b in zip(setting, other, strict=True))
        for letter, setting in circuit.options.items()
    }


def _as_many_ones(circuit: Circuit) -> set[str]:
    share = sum(circuit.wanted) / len(circuit.wanted)
    return least({letter: abs(sum(bits) / len(bits) - share) for letter, bits in circuit.options.items()})


def _features(circuit: Circuit) -> dict[str, list[float]]:
    apart = _from_the_others(circuit)
    return {letter: [*bits, sum(bits), apart[letter]] for letter, bits in sorted(circuit.options.items())}


SATISFYING_ASSIGNMENT_LABEL = Task(
    SCENE,
    "Which setting of the inputs gives the outputs that are shown?",
    find_setting,
    answer=Letter(levels=LETTERS),
    annotation="bbox",
    propose=propose,
    shortcuts=(
        Shortcut("the most typical option", lambda circuit: least(_from_the_others(circuit)), blind=True),
        Shortcut("as many ones as the outputs have", _as_many_ones),
        Shortcut("only the first output", lambda circuit: _satisfying(circuit, slice(1))),
        Shortcut("the last output left out", lambda circuit: _satisfying(circuit, slice(-1))),
        *misreadings(_satisfying),
    ),
    features=_features,
)
