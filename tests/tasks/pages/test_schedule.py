"""Schedules: wrong drawings are refused, and networkx, pandas or NumPy agrees with every answer."""

from collections import Counter
from dataclasses import replace
from itertools import product

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from support.faults import altered, with_drawing

import trueink
from trueink.engine.request import checked_request
from trueink.engine.search import puzzles
from trueink.errors import GenerationError
from trueink.tasks.pages.schedule import TASKS


def without(id):
    return lambda draw, content, look: altered(draw(content, look), lambda e: None if e.id == id else e)


def drawn_as(change):
    return lambda draw, content, look: draw(change(content), look)


def edited(draw, content, look):
    return draw(next(content.edits(look.stream("fault"))), look)


def a_bar_off_the_grid(draw, plan, look):
    def move(element):
        return replace(element, outline=element.outline.placed((9, 0))) if element.id == "bar-0" else element

    return altered(draw(plan, look), move)


def an_arrow_beside_another(draw, plan, look):
    picture = draw(plan, look)
    one, other = (f"link-{first}-{second}-line" for first, second in plan.links[:2])
    beside = picture[one].outline.placed((3, 0))
    return altered(picture, lambda each: replace(each, outline=beside) if each.id == other else each)


def with_a_team_changed(plan):
    team = next(job.team for job in plan.jobs if job.team != plan.jobs[0].team)
    return replace(plan, jobs=(plan.jobs[0]._replace(team=team), *plan.jobs[1:]))


def with_an_arrow_turned(plan):
    return replace(plan, links=(*plan.links[:-1], plan.links[-1][::-1]))


@pytest.mark.parametrize(
    ("name", "level", "fault", "reason"),
    [
        ("duration_value", 1, edited, "end should be"),
        ("duration_value", 1, a_bar_off_the_grid, "within a day"),
        ("duration_value", 1, drawn_as(with_a_team_changed), "team should be"),
        ("duration_value", 2, without("closed-6"), "days_off should be"),
        ("critical_path_length", 1, drawn_as(lambda plan: replace(plan, links=plan.links[1:])), "links should be"),
        ("delayed_finish_value", 1, drawn_as(with_an_arrow_turned), "links"),
        ("critical_path_length", 5, an_arrow_beside_another, "run together"),
        ("overlap_count", 1, edited, "bookings should be"),
        ("overlap_count", 1, drawn_as(lambda diary: replace(diary, people=diary.people[::-1])), "people"),
        ("common_free_slot", 1, drawn_as(lambda diary: replace(diary, opens=diary.opens + 1)), "opens should be"),
    ],
)
def test_a_wrong_drawing_is_refused(monkeypatch, name, level, fault, reason):
    with_drawing(monkeypatch, f"schedule/{name}", fault)
    with pytest.raises(GenerationError, match=f"does not show its content.*{reason}"):
        trueink.generate(f"schedule/{name}", 1, level, {"font": "roboto"})


def working_days(plan, asked):
    jobs = pd.DataFrame(plan.jobs)
    jobs = jobs[(jobs.name == asked.get("name")) | (jobs.team == asked.get("team"))]
    starts, ends, holidays = (np.array(days, "datetime64[D]") for days in (jobs.start + 1, jobs.end + 1, plan.days_off))
    return np.busday_count(starts, ends, "1111111", holidays).sum()


def longest_chain(plan, asked):
    graph = nx.DiGraph()
    links = [*plan.links, *(("start", row) for row in range(len(plan.jobs)))]
    graph.add_weighted_edges_from((first, second, plan.jobs[second].length) for first, second in links)
    return nx.dag_longest_path_length(graph)


def replanned_finish(plan, asked):
    """Every job is scheduled again, in turn."""
    graph, ends = nx.DiGraph(plan.links), {}
    for row in nx.topological_sort(graph):
        job = plan.jobs[row]
        start = max([job.start, *(ends[each] for each in graph.predecessors(row))])
        ends[row] = start + job.length + asked["delay"] * (job.name == asked["late"])
    return ends[plan.row_of(asked["target"])]


def clashes(diary, asked):
    bookings = pd.DataFrame(diary.bookings).assign(who=lambda frame: np.array(diary.people)[frame.person])
    own, theirs = bookings[bookings.who == asked["person"]], bookings[bookings.who.isin(asked["others"])]
    pairs = own.merge(theirs, on="day").query("start_x < end_y and start_y < end_x")
    return (pairs.groupby(["day", "start_x"]).who_y.nunique() == min(2, len(asked["others"]))).sum()


def free_time(diary, asked):
    """Minute by minute."""
    busy = np.zeros((len(diary.days), diary.slots * diary.step), dtype=bool)
    for day, person, start, end in diary.bookings:
        busy[day, start * diary.step : end * diary.step] |= diary.people[person] in asked["people"]
    ((day, minute),) = np.argwhere(~np.lib.stride_tricks.sliding_window_view(busy, asked["minutes"], 1).any(axis=2))
    return f"{diary.days[day]} {pd.Timestamp(0) + pd.Timedelta(hours=diary.opens, minutes=minute):%H:%M}"


SECOND_ROUTES = {
    "duration_value": working_days,
    "critical_path_length": longest_chain,
    "delayed_finish_value": replanned_finish,
    "overlap_count": clashes,
    "common_free_slot": free_time,
}


@pytest.mark.parametrize("name", TASKS)
def test_a_second_route_gives_the_same_answer(name):
    for seed, level in product(range(5), range(1, 6)):
        puzzle = next(puzzles(checked_request(f"schedule/{name}", seed, level, {}), Counter()))
        assert puzzle.solution.answer == SECOND_ROUTES[name](puzzle.seen, puzzle.operands)


@pytest.mark.parametrize("name", ["critical_path_length", "delayed_finish_value"])
def test_no_task_starts_before_one_that_it_waits_for_has_ended(name):
    for seed, level in product(range(3), range(1, 6)):
        request = checked_request(f"schedule/{name}", seed, level, {})
        plan = next(puzzles(request, Counter())).content
        for each in (plan, *plan.edits(request.stream("edits"))):
            assert min(each.jobs[second].start - each.jobs[first].end for first, second in each.links) >= 0


@pytest.mark.parametrize("level", [3, 5])
def test_the_critical_path_mostly_passes_by_the_longest_bar(level):
    taken = 0
    for seed in range(12):
        puzzle = next(puzzles(checked_request("schedule/critical_path_length", seed, level, {}), Counter()))
        lengths = {f"bar-{row}": job.length for row, job in enumerate(puzzle.seen.jobs)}
        taken += max(lengths[bar] for bar in puzzle.solution.witnesses) == max(lengths.values())
    assert taken <= 6


def test_the_chain_that_passes_a_delay_on_mostly_lacks_one_of_the_longest_bars():
    joined = 0
    for seed in range(12):
        puzzle = next(puzzles(checked_request("schedule/delayed_finish_value", seed, 5, {}), Counter()))
        plan, asked = puzzle.seen, puzzle.operands
        chains = nx.all_simple_paths(nx.DiGraph(plan.links), plan.row_of(asked["late"]), plan.row_of(asked["target"]))
        longest = max(chains, key=lambda chain: sum(30 ** plan.jobs[row].length for row in chain))
        joined += [f"bar-{row}" for row in longest] == list(puzzle.solution.witnesses)
    assert joined <= 6
