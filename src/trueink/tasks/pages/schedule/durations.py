"""The task that counts the working days of one bar, or of a team's bars."""

from dataclasses import replace
from typing import NamedTuple

from trueink.authoring import Integer, Operands, Rng, Shortcut, Solution, Step, Task
from trueink.tasks.pages.schedule.content import Job, Plan
from trueink.tasks.pages.schedule.sampling import plan_of
from trueink.tasks.pages.schedule.scene import SCENE, Params
from trueink.wording.slots import as_sum


class Level(NamedTuple):
    """With `holidays` of None, there are no weekends either."""

    jobs: int
    teams: int
    days: int
    longest: int
    holidays: int | None


_LEVELS = {
    1: Level(6, 2, 20, 9, None),
    2: Level(8, 3, 28, 14, 0),
    3: Level(12, 3, 42, 16, 3),
    4: Level(20, 3, 56, 20, 4),
    5: Level(28, 2, 70, 24, 7),
}


def sample(rng: Rng, params: Params) -> Plan:
    """Bars start and end on working days."""
    level, spans, days_off = _LEVELS[params.level], list[tuple[int, int]](), list[int]()
    days = range(1, level.days + 1)
    if level.holidays is not None:
        days_off = [day for day in days if day % 7 in (6, 0)]
        days_off += rng.sample([day for day in days if day not in days_off], level.holidays)
    while len(spans) < level.jobs:
        length = rng.randint(2, level.longest)
        start = rng.randint(0, level.days - length)
        if start + 1 not in days_off and start + length not in days_off:
            spans.append((start, start + length))
    return replace(plan_of(rng, spans, level.teams), days=level.days, days_off=tuple(sorted(days_off)))


def ask(rng: Rng, plan: Plan, params: Params) -> Operands:
    job, calendar = rng.choice(plan.jobs), "shaded" if plan.days_off else "plain"
    return {"calendar": calendar} | (
        {"bars": "one", "name": job.name} if params.level < 3 else {"bars": "team", "team": job.team}
    )


def _asked(plan: Plan, name: str, team: str) -> list[Job]:
    return [job for job in plan.jobs if job.name == name or job.team == team]


def _idle(plan: Plan, job: Job) -> int:
    return sum(job.start < day <= job.end for day in plan.days_off)


def solve(plan: Plan, name: str = "", team: str = "") -> Solution:
    jobs, steps = _asked(plan, name, team), []
    places, worked = [f"bar-{plan.row_of(job.name)}" for job in jobs], [job.length - _idle(plan, job) for job in jobs]
    for job, place, days in zip(jobs, places, worked, strict=True):
        steps.append(Step("span", name=job.name, place=place, first=job.start + 1, last=job.end, length=job.length))
        if days < job.length:
            steps.append(Step("less_shaded", idle=job.length - days, worked=days))
    if team:
        steps.append(Step("total", terms=as_sum(worked), value=sum(worked)))
    return Solution(sum(worked), places, steps, among=20 if team else 7, unit="days")


def _with_days_off(mistake: str, kept: tuple[int, ...]) -> Shortcut:
    """It knows only the shaded days that fall on these days of the week, where Sunday is 0."""

    def guess(plan: Plan, name: str = "", team: str = "") -> object:
        return solve(replace(plan, days_off=tuple(day for day in plan.days_off if day % 7 in kept)), name, team).answer

    return Shortcut(mistake, guess)


def _from_first_to_last(plan: Plan, name: str = "", team: str = "") -> int:
    jobs = _asked(plan, name, team)
    whole = jobs[0]._replace(start=min(job.start for job in jobs), end=max(job.end for job in jobs))
    return whole.length - _idle(plan, whole)


DURATION_VALUE = Task(
    SCENE,
    "How many working days does a bar cover, or all the bars of a team?",
    solve,
    sample=sample,
    ask=ask,
    answer=Integer(),
    annotation="bbox_set",
    shortcuts=[
        _with_days_off("count the shaded days too", ()),
        _with_days_off("leave out only the weekends", (6, 0)),
        Shortcut("measure from the first start to the last end", _from_first_to_last),
        Shortcut("take the longest bar", lambda plan: max(job.length - _idle(plan, job) for job in plan.jobs)),
    ],
)
