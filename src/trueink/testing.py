"""The contract tests of trueink's own tasks, for the tasks of any package. They need the extra `audit`."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import groupby
from typing import Any

from trueink.checks.contracts import tasks as contracts
from trueink.engine import registry
from trueink.engine.drawing import first_fair_drawing
from trueink.engine.entry import Entry
from trueink.engine.request import checked_request
from trueink.errors import Error, GenerationError
from trueink.kit.look import Look
from trueink.picture import Picture
from trueink.protocol.task import Task

__all__ = ["ContractCase", "check_refused", "contract_cases"]


@dataclass(frozen=True, repr=False)
class ContractCase:
    """One contract of a task or a scene. `id`, which is also its `str`, reads `<scene>[/<task>]/<contract>`."""

    id: str
    _check: Callable[[], None]

    def check(self) -> None:
        """Raise an AssertionError, or the `trueink.Error` that a sample met, if the contract is broken."""
        self._check()

    def __repr__(self) -> str:
        return self.id


def contract_cases(select: str | Iterable[str]) -> list[ContractCase]:
    """Every contract of the tasks that `select` names. Made for `pytest.mark.parametrize`.

    If it names none, the one case returned fails, and other tests still run.
    """
    try:
        entries = sorted(registry.select(select), key=lambda entry: entry.id)
    except Error:
        return [ContractCase("tasks", partial(_find_again, select))]
    cases = []
    for (_, scene), members in groupby(entries, lambda entry: (entry.domain, entry.scene)):
        tasks = list(members)
        for entry in tasks:
            checks = [contracts.records_and_twins, contracts.parameters_and_levels, contracts.small_audit]
            checks += [contracts.count_of_nothing] if contracts.counts_nothing(entry) else []
            checks += [contracts.prompt_states_the_question] if entry.task.ask else []
            cases += [ContractCase(f"{scene}/{entry.name}/{each.__name__}", partial(each, entry)) for each in checks]
        for whole in (contracts.looks, contracts.any_process):
            cases.append(ContractCase(f"{scene}/{whole.__name__}", partial(whole, tasks)))
    return cases


def _find_again(select: str | Iterable[str]) -> None:
    registry.select(select)


@dataclass(frozen=True)
class _Redrawn(Entry):
    faulty: Task = field(kw_only=True)

    @property
    def task(self) -> Task:
        return self.faulty


def check_refused(
    task: str, wrong_draw: Callable[[Any, Look], Picture], *, level: int = 3, seeds: Iterable[int] = range(3)
) -> None:
    """Raise an AssertionError unless the engine refuses each seed when `wrong_draw` takes the place of `draw`."""
    entry = registry.find(task)
    faulty = replace(entry.task, scene=replace(entry.task.scene, draw=wrong_draw))
    redrawn = _Redrawn(entry.domain, entry.scene, entry.name, entry.module_name, entry.plugin, faulty=faulty)
    for seed in seeds:
        request = checked_request(task, seed, level, None)
        first_fair_drawing(request, Counter())  # A scene that refuses everything proves nothing.
        try:
            first_fair_drawing(replace(request, entry=redrawn), Counter())
        except GenerationError:
            continue
        raise AssertionError(f"{request} was drawn wrongly, and the engine accepted it. `read` must see that fault.")
