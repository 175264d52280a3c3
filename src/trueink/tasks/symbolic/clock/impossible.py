"""Which clock's hour hand is not where its minute hand says that it must be."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from string import ascii_uppercase

from trueink.authoring import (
    Letter,
    Operands,
    Rng,
    Shortcut,
    Solution,
    Step,
    Task,
    least,
    most,
    only,
    require,
)
from trueink.picture.outline import angle_between
from trueink.tasks.symbolic.clock.content import Clock, Wall, bearings, hand_of, set_to, usual_face
from trueink.tasks.symbolic.clock.mistakes import as_if_upright
from trueink.tasks.symbolic.clock.scene import SCENE, Params

CLOCKS = (3, 4, 6, 12, 24)
# By level, by how many minutes the two hands of the impossible clock disagree.
_SLIPS = (range(30, 31), range(24, 31), range(20, 27), range(16, 22), range(13, 18))


def _slipped(clock: Clock, minutes: int) -> Clock:
    return replace(clock, hands=((clock.hands[0] + minutes / 2) % 360, clock.hands[1]))


def propose(rng: Rng, params: Params, letter: str) -> tuple[Wall, Operands]:
    """A slipped clock has the hands of two times. All four mixes of them are clear, so neither hand betrays it."""
    level, clocks = params.level, {}
    for name in ascii_uppercase[: CLOCKS[level - 1]]:
        while name not in clocks:
            # At level 1 the minute hand is near 12 or 6, where a slip is plain.
            minutes = rng.randrange(720) if level > 1 else 30 * rng.randrange(24) + rng.randint(-3, 3)
            face = replace(usual_face(rng, level), turn=rng.randrange(360) if level >= 3 else 0)
            slip = rng.choice((-1, 1)) * rng.choice(_SLIPS[level - 1])
            if level == 1 and minutes // 60 != (minutes + slip) // 60:
                slip = -slip  # With so few minutes in use, a change of hour would betray the slip.
            sound, other = set_to(face, minutes), set_to(face, minutes + slip)
            slipped = _slipped(sound, slip)
            if all(clock.is_clear for clock in (sound, slipped, other, _slipped(other, -slip))):
                clocks[name] = slipped if name == letter else sound
    return Wall(clocks), {"turned": "yes" if level >= 3 else "no"}


def _slip(clock: Clock) -> float:
    """In minutes, how far the hour hand is from the nearest place that would suit the minute hand."""
    return angle_between(12 * clock.hands[0], clock.hands[1]) / 6


def find_the_impossible(wall: Wall) -> Solution:
    require(all(clock.is_clear for clock in wall.clocks.values()), "a hand hides another")
    wrong, steps = only((name for name, clock in wall.clocks.items() if _slip(clock) > 1), "impossible clock"), []
    for name, clock in wall.clocks.items():
        minute = round(clock.hands[1] / 6) % 60
        tips = {f"{hand}_tip": hand_of(name, hand)[1] for hand in ("hour", "minute")}
        shares = {"due": round(minute / 12, 1), "found": round(round(2 * clock.hands[0]) % 60 / 12, 1)}
        steps += bearings(name, clock.face)
        steps.append(Step("unsound" if name == wrong else "sound", name=name, minute=minute, **tips, **shares))
    return Solution(wrong, hand_of(wrong, "hour"), steps, options={name: f"pivot-{name}" for name in wall.clocks})


def with_the_slip_moved(wall: Wall, rng: Rng) -> Iterator[Wall]:
    mended = {name: set_to(clock.face, clock.time.minutes) for name, clock in wall.clocks.items()}
    slip = round(max(map(_slip, wall.clocks.values())))
    for name in rng.shuffled(mended):
        for minutes in (slip, -slip):
            yield Wall({**mended, name: _slipped(mended[name], minutes)})


def _picked(
    title: str, pick: Callable[[dict[str, float]], set[str]], score: Callable[[Clock], float], *, blind: bool = False
) -> Shortcut:
    return Shortcut(title, lambda wall: pick({name: score(clock) for name, clock in wall.clocks.items()}), blind=blind)


def _features(wall: Wall) -> dict[str, list[float]]:
    """The cue is how the two hands agree, so these tell of the hour hand alone, which is the one that slips.

    The minute hand alone, and the gap between the hands, are held to chance as blind shortcuts.
    """
    return {name: [c.hands[0], c.hands[0] % 30, c.face.turn] for name, c in wall.clocks.items()}


IMPOSSIBLE_CLOCK_LABEL = Task(
    SCENE,
    "Which clock has hands that no working clock could show?",
    find_the_impossible,
    answer=Letter(levels=[ascii_uppercase[:count] for count in CLOCKS]),
    annotation="segment",
    propose=propose,
    edits=with_the_slip_moved,
    shortcuts=(
        _picked("every face is upright", most, lambda clock: _slip(as_if_upright(clock))),
        _picked("the hour hand nearest a numeral", least, lambda clock: angle_between(12 * clock.hands[0], 0)),
        _picked("the minute hand nearest 12", least, lambda clock: angle_between(clock.hands[1], 0), blind=True),
        _picked("the hands nearest each other", least, lambda clock: angle_between(*clock.hands), blind=True),
        _picked("the hands farthest apart", most, lambda clock: angle_between(*clock.hands), blind=True),
    ),
    features=_features,
)
