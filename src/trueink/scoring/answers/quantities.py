"""How a number is written: its digits or words, its magnitude and its unit."""

import re
from fractions import Fraction

_SMALL = (
    "zero|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|thirteen|fourteen|fifteen|sixteen"
    "|seventeen|eighteen|nineteen"
)
_TENS = "twenty|thirty|forty|fifty|sixty|seventy|eighty|ninety"
_WORD_VALUES = (
    {word: value for value, word in enumerate(_SMALL.split("|"))}
    | {word: 10 * value for value, word in enumerate(_TENS.split("|"), start=2)}
    | {"none": 0, "once": 1, "twice": 2}
)
_UNDER_100 = rf"(?:(?:{_TENS})(?:[- ](?:{_SMALL})\b)?+|{_SMALL})\b"
_IN_WORDS = rf"(?:{_UNDER_100}(?: hundred\b(?:(?: and)? {_UNDER_100})?+)?+|(?:none|twice|once(?! \w))\b)"
_DECIMAL = r"(?:\d{1,3}(?:[, ]\d{3}(?![\d/]))++|\d++|(?=\.\d))(?:\.\d++)?+(?:e[-+]?\d{1,3}(?!\d))?+"
_SIGN = r"(?:[-+\u2212\u2013] ?|(?:minus|negative) )"
_CURRENCY = r"(?:[\u20ac\u00a3\u00a5\u20b9]|(?:usd|eur|gbp)(?![a-z])) ?"
NUMBER = rf"{_SIGN}?(?:{_CURRENCY}-?)?(?:\d++ \d++/\d++|{_DECIMAL}(?: ?/ ?-?\d++(?:\.\d++)?+)?+|{_IN_WORDS})"

_MAGNITUDES = {
    "dozen": 12, "hundred": 100, "thousand": 10**3, "k": 10**3, "K": 10**3, "million": 10**6, "M": 10**6,
    "mn": 10**6, "billion": 10**9, "B": 10**9, "bn": 10**9, "trillion": 10**12,
}  # fmt: skip
_MAGNITUDE = re.compile(r"(?:((?ai:dozen|hundred|thousand|million|billion|trillion))s?|(k|K|M|mn|B|bn))(?!\w)")

# The spellings of each unit. Symbols keep their case, since mA and MA differ.
_UNITS = (
    r"%|(?i:per ?cent(?:age(?: points?)?)?)|pp",
    r"[\u00b0\u00ba] ?[CF]?|[CF]|(?i:deg(?:rees?)?|celsius|fahrenheit)",
    r"rad|radians?",
    *(
        rf"{prefix}(?:{symbol})|(?i:{name}{unit}s?)"
        for symbol, unit in (
            ("m", "met(?:er|re)"), ("g", "gram"), ("[lL]", "lit(?:er|re)"), ("s|secs?", "second"), ("V", "volt"),
            ("A", "amp(?:ere)?"), ("W", "watt"), ("Wh", "watt[- ]hour"), ("\u03a9|\u2126", "ohm"), ("N", "newton"),
            ("Pa", "pascal"), ("Hz", "hertz"), ("J", "joule"),
        )
        for prefix, name in (("", ""), ("[kK]", "kilo"), ("c", "centi"), ("m", "milli"), ("[\u00b5\u03bc]", "micro"))
    ),
    r"inch(?:es)?|in(?! \w)", r"ft|feet|foot", r"mi|miles?|mph", r"lbs?|pounds?", r"oz|ounces?", r"psi", r"rpm",
    r"mins?|minutes?", r"h|hrs?|hours?", r"days?", r"weeks?", r"years?", r"px|pixels?",
    r"[\u20ac\u00a3\u00a5\u20b9]|USD|EUR|GBP|dollars?|euros?", r"cents?",
)  # fmt: skip
UNIT_POWER = r"(?:\^?[23]|[\u00b2\u00b3]| squared| cubed)?(?:/[a-zA-Z]+(?:\^?2|\u00b2)?)?(?!\w|-[a-z])"
_UNIT = re.compile("(?:" + "|".join(f"({spellings})" for spellings in _UNITS) + f"){UNIT_POWER}")


def value_of(number: str) -> Fraction | None:
    """The value of text that matches `NUMBER`, or None if it has none, as with 1/0."""
    text = re.sub(_CURRENCY, "", number.lower())
    if sign := re.match(_SIGN, text):
        value = value_of(text[sign.end() :])
        return value if value is None or sign[0][0] == "+" else -value
    try:
        if text[0].isalpha():
            total = 0
            for word in re.findall(r"\w+", text.replace(" and ", " ")):
                total = total * 100 if word == "hundred" else total + _WORD_VALUES[word]
            return Fraction(total)
        if mixed := re.fullmatch(r"(\d+) (\d+/\d+)", text):
            return int(mixed[1]) + Fraction(mixed[2])
        above, _, below = text.replace(",", "").replace(" ", "").partition("/")
        return Fraction(above) / Fraction(below or 1)
    except (ValueError, KeyError, ZeroDivisionError):
        return None


def magnitude_at(text: str) -> tuple[int, int]:
    """The factor of a word such as "million" at the start of `text`, and its length; else 1 and 0."""
    match = _MAGNITUDE.match(text)
    return (_MAGNITUDES[match[2] or match[1].lower()], match.end()) if match else (1, 0)


def magnitude_in(unit: str) -> int:
    """The factor that a unit such as "million tonnes" or "USD thousands" holds."""
    return max((magnitude_at(word)[0] for word in re.findall(r"\w+", unit)), default=1)


def unit_at(text: str) -> tuple[int | None, int]:
    """Which known unit `text` starts with, the same for all its spellings, and its length; else None and 0."""
    match = _UNIT.match(text)
    return (match.lastindex, match.end()) if match else (None, 0)
