"""Small records, made directly, for tests of scoring."""

from trueink.frames import map_parts

BOX = [100, 200, 300, 400]


def make_record(kind="bbox", value=BOX, answer=("option_letter", "B"), radius=20, contract=None, **fields):
    lettered = answer[1] in list("ABCDEF")
    radii = None if kind.startswith("bbox") else map_parts(kind, value, lambda _: radius)
    return {
        "instance_id": "one",
        "task": "lamps",
        "level": 3,
        "width": 1000,
        "height": 500,
        "frame": "pixel",
        "answer_gt": {"type": answer[0], "value": answer[1]},
        "annotation_gt": {"type": kind, "value": value},
        "reward_contract": {
            "choices": list("ABCDEF") if lettered else None,
            "chance": 0.25,
            "point_radius": radii,
        }
        | (contract or {}),
    } | fields
