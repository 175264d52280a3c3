"""Makes Symbols.ttf: `python subset.py DejaVuSans-Bold.ttf`, from DejaVu 2.37."""

import sys
from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTFont

GREEK = [*range(0x391, 0x3A2), *range(0x3A3, 0x3AA), *range(0x3B1, 0x3CA)]
SUPERSCRIPTS_AND_SUBSCRIPTS = [0xB9, 0xB2, 0xB3, 0x2070, *range(0x2074, 0x207C), *range(0x2080, 0x208A)]
MINUS_AND_PRIMES = [0x2212, 0x2032, 0x2033]
SIGNS = "∠△□○°√∥⊥×÷±·≈≠≤≥≅≡∞∑∫∈∩\N{UNION}¬←↑→↓↔⇒½¼¾µ…✓✗"

face = TTFont(sys.argv[1], recalcTimestamp=False)
wanted = {*GREEK, *SUPERSCRIPTS_AND_SUBSCRIPTS, *MINUS_AND_PRIMES, *map(ord, SIGNS), ord("H")}  # H gives the scale.
cutter = subset.Subsetter(
    subset.Options(
        hinting=False,
        layout_features=[],
        name_IDs=[0, 1, 2, 4, 6, 13],
        drop_tables=["FFTM", "MATH", "GPOS", "GSUB", "GDEF", "kern"],
        bidi_closure=False,
        ignore_missing_unicodes=False,
    )
)
cutter.populate(unicodes=wanted)
cutter.subset(face)
for record in face["name"].names:
    if record.nameID in (1, 4, 6):  # The licence asks that a changed font take another name.
        record.string = "TrueinkSymbols"
face.save(Path(__file__).with_name("Symbols.ttf"))
