"""The README.md of a dataset or an export. Its front matter tells the `datasets` library where each split is."""

import glob
import re
from collections.abc import Mapping
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from trueink._version import __version__
from trueink.dataset.planning.recipe import Recipe
from trueink.kit.rng import digest
from trueink.resources import TEMPLATES

# Control characters, those that turn the direction of the text after them, and those that YAML forbids.
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ufeff\ufffe\uffff]")


def render(template: str, **values: Any) -> str:
    """A page from templates/. Its filters keep users' text as text; `plain` is the one for Markdown."""
    pages = Environment(
        loader=FileSystemLoader(TEMPLATES), undefined=StrictUndefined, trim_blocks=True, keep_trailing_newline=True
    )
    pages.filters |= {
        "yaml": _yaml,
        "omegaconf": _omegaconf,
        "no_glob": lambda path: glob.escape(str(path)),
        "one_line": _one_line,
        "plain": _plain,
    }
    return pages.get_template(template).render(version=__version__, **values)


def fingerprint(*made_of: object) -> str:
    """For the front matter. `datasets` tells cached folders apart by their names and that text alone."""
    return digest(__version__, *made_of).hex()


def _yaml(text: object) -> str:
    """A YAML string that reads back as exactly this text."""
    signs = (sign if sign.isprintable() else f"\\U{ord(sign):08x}" for sign in re.sub(r'["\\]', r"\\\g<0>", str(text)))
    return f'"{"".join(signs)}"'


def _omegaconf(text: object) -> str:
    """The same for OmegaConf, which would take ${...} for a look-up."""
    return _yaml(re.sub(r"(\\*)\$\{", r"\1\1\\${", str(text)))


def _one_line(text: str) -> str:
    return " ".join(_CONTROLS.sub("", " ".join(text.split())).split())


def _plain(text: str) -> str:
    return re.sub(r"[\\`*_\[\]<>&|#~]", r"\\\g<0>", _one_line(text))


def dataset_card(recipe: Recipe, versions: Mapping[str, Any], plan: Mapping[str, Any]) -> str:
    return render("dataset/card.md.j2", recipe=recipe, versions=versions, fingerprint=fingerprint(plan))
