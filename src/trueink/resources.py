"""Where the bundled fonts, prompts and templates are."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
# A wheel carries them inside the package; a checkout keeps them at its root.
_ROOT = _PACKAGE / "_data" if (_PACKAGE / "_data").is_dir() else _PACKAGE.parents[1]

FONTS = _ROOT / "fonts"
PROMPTS = _ROOT / "prompts"
TEMPLATES = _ROOT / "templates"
# The folder in FONTS that every font borrows missing symbols from. It is no choice of its own.
SYMBOL_FONT = "symbols"
