"""Reads the exhibits back, in reading order. A caption says what a thing is, and its outlines say how it is made."""

from collections.abc import Mapping

from trueink.authoring import Ink, Mark, Misread, Reading, Spot
from trueink.tasks.illustrations.altered_familiar.boards import read_board
from trueink.tasks.illustrations.altered_familiar.content import BOARDS, THINGS, Exhibit, Notice, Thing
from trueink.tasks.illustrations.altered_familiar.illusions import read_line
from trueink.tasks.illustrations.altered_familiar.playing_cards import read_card
from trueink.tasks.illustrations.altered_familiar.specimens import read_specimen

_KINDS = {familiar.caption: kind for kind, familiar in (THINGS | BOARDS).items()}
Read = tuple[Exhibit, Mapping[str, Mark | Spot]]


def _in_reading_order(marks: list[Mark]) -> list[Mark]:
    """A mark's row is given by how many lie wholly above its middle."""
    spans = [(mark.box.y1, mark.centre[1]) for mark in marks]
    rows = {mark: sum(bottom < middle for bottom, _ in spans) for mark, (_, middle) in zip(marks, spans, strict=True)}
    return sorted(marks, key=lambda mark: (rows[mark], mark.centre[0]))


def _captioned(exhibit: Mark) -> Read:
    caption = exhibit.one("caption")
    if caption.text not in _KINDS:
        raise Misread(f"the caption {caption.text!r} names nothing that is known")
    kind = _KINDS[caption.text]
    if kind in BOARDS:
        board, cells = read_board(kind, exhibit.one("rules"))
        return board, {f"caption-{kind}": caption, **cells}
    parts = list({part.box: part for part in exhibit.all("part")}.values())
    return Thing(kind, len(parts)), {f"caption-{kind}": caption, **{f"part-{kind}-{n}": p for n, p in enumerate(parts)}}


def _lettered(exhibit: Mark, letter: str) -> Read:
    if notices := exhibit.all("notice"):
        return Notice(notices[0].text), {}
    return read_line(exhibit, letter) if exhibit.all("shaft") else read_specimen(exhibit, letter)


def read(ink: Ink) -> Reading:
    if cards := _in_reading_order(ink.all("card")):
        return Reading(tuple(map(read_card, cards)), {f"card-{n}": card for n, card in enumerate(cards)})
    places: dict[str, Mark | Spot] = {f"option-{badge.text}": badge for badge in ink.all("option")}
    if places:
        by_letter = {exhibit.one("option").text: exhibit for exhibit in ink.all("exhibit")}
        found = [_lettered(by_letter[letter], letter) for letter in sorted(by_letter)]
    else:
        found = [_captioned(exhibit) for exhibit in _in_reading_order(ink.all("exhibit"))]
    for _, own in found:
        places |= own
    return Reading(tuple(exhibit for exhibit, _ in found), places)
