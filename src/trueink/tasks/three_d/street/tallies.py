"""Objects that are counted arm by arm, so that one must assign them all to find which object an option means."""

from collections.abc import Sequence

from trueink.authoring import Rng
from trueink.tasks.three_d.camera import Camera
from trueink.tasks.three_d.street import casting
from trueink.tasks.three_d.street.actors import VEHICLES, Actor
from trueink.tasks.three_d.street.casting import Role
from trueink.tasks.three_d.street.plan import FRONTAGE

# For an actor and an arm, how many of its name stand there.
Plan = dict[tuple[Actor, int], int]
# By level, the two numbers in which a counted name comes on an arm.
_NUMBERS = {4: (0, 1), 5: (1, 2)}
FIRST_LEVEL = min(_NUMBERS)
_TRIES = 60


def role(actor: Actor, arm: int, *, shares_name: bool) -> Role:
    """Furniture keeps off the corners, which two arms share."""
    return Role(actor, [arm], None if actor.kind in VEHICLES else FRONTAGE, shares_name=shares_name)


def planned(rng: Rng, level: int, counted: Sequence[Actor], arms: Sequence[int]) -> Plan:
    """How many of each of the `counted` each arm has. The first is odd on the first arm, and so on.

    The odd number is as often the greater as the less, so one arm alone does not say in which name it is odd.
    """
    plan: Plan = {}
    for actor, odd_arm in zip(counted, arms, strict=True):
        odd, usual = rng.shuffled(_NUMBERS[level])
        plan |= {(actor, arm): odd if arm == odd_arm else usual for arm in arms}
    return plan


def choices(rng: Rng, camera: Camera, plan: Plan) -> list[list[Actor]] | None:
    """For each object of the plan, where it could stand; or None, if some have too few spots."""
    found = []
    for (actor, arm), number in plan.items():
        if number:
            spots = casting.spots(rng, camera, role(actor, arm, shares_name=True), _TRIES)
            if len(spots) < 4 * number:
                return None
            # Vehicles that pull up to the junction leave room for others.
            if actor.kind in VEHICLES:
                spots.sort(key=lambda spot: spot.distance)
            found += [spots] * number
    return found
