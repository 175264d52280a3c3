"""Take Markdown, LaTeX and quotation marks out of a phrase, without changing what it says."""

import re
import unicodedata

_PART = r"(?:\{ ?([-+]?[\d.]{1,30}) ?\}|(\d))"
_FRACTION = re.compile(rf"\\{{1,2}}[dtc]?frac ?{_PART} ?{_PART}")
_VULGAR_FRACTION = re.compile(r"[\u00bc-\u00be\u2150-\u215e]")
_SYMBOLS = {
    "circ": "\u00b0", "degree": "\u00b0", "times": "×", "cdot": "×", "approx": "\u2248", "Omega": "\u03a9",
    "pi": "\u03c0", "mu": "\u00b5", "euro": "\u20ac", "pounds": "\u00a3",
    "to": "\u2192", "rightarrow": "\u2192", "Rightarrow": "\u2192", "longrightarrow": "\u2192",
    "%": "%", "&": "&", "#": "#", "quad": " ", "qquad": " ", ",": " ", ";": " ", ":": " ", " ": " ",
}  # fmt: skip
_SYMBOL = re.compile(r"(?:\^\{?(?=\\{1,2}circ))?\\{1,2}([A-Za-z]++|[%&#,;: ])")
# A star between two terms multiplies, and must not vanish as emphasis does: 3*5 is not 35.
_STAR = re.compile(r"(?<=[\d)])(?:\*{1,2}| \* )(?=[\w(\\])")
_FACTORIAL = re.compile(r"(?<=\d)!(?=[}$])")
_MARKUP = re.compile(
    r"\\{1,2}(?:boxed|fbox|text[a-z]*|math[a-z]*|rm|bf|left|right|displaystyle)\b|\\{1,2}[()\[\]!$]|\\(?=[\"{}])"
    r"|</?(?:b|strong|em|i|u|code)>|<\|(?:begin|end)_of_box\|>|[*`$\"{}\u201c\u201d\u2018\u300c\u300d\u3010\u3011]"
    r"|(?<!\w)_+|_{1,9}+(?!\w)|(?<!\w)['\u2019]|['\u2019](?!\w)"
)
_SPACES = re.compile(r"[^\S\n]+")


def plain(text: str) -> str:
    """`text` without markup. Fractions come out as `1/2`, and LaTeX's common symbols as characters."""
    if "\\" in text:
        text = _FRACTION.sub(lambda part: _fraction(part, f"{part[1] or part[2]}/{part[3] or part[4]}"), text)
        text = _SYMBOL.sub(lambda command: _SYMBOLS.get(command[1], command[0]), text)
    text = _VULGAR_FRACTION.sub(lambda sign: _fraction(sign, unicodedata.normalize("NFKC", sign[0])), text)
    text = _FACTORIAL.sub(" factorial", _STAR.sub("×", text))
    return _SPACES.sub(" ", _MARKUP.sub("", text))


def _fraction(match: re.Match[str], written: str) -> str:
    """A space keeps the fraction apart from a whole number before it."""
    mixed = match.string[: match.start()][-1:].isdigit()
    return " " * mixed + written.replace("\u2044", "/")
