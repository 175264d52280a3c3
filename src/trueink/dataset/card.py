"""The README.md of a dataset or an export. Its front matter tells the `datasets` library where each split is."""

import json
import re
from collections.abc import Mapping
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from trueink._version import __version__
from trueink.dataset.recipe import Recipe
from trueink.resources import TEMPLATES


def render(template: str, **values: Any) -> str:
    """A page from templates/dataset/. Users' text stays text by the filters `quoted` (YAML) and `plain` (Markdown)."""
    pages = Environment(
        loader=FileSystemLoader(TEMPLATES / "dataset"),
        undefined=StrictUndefined,
        trim_blocks=True,
        keep_trailing_newline=True,
    )
    pages.filters |= {"quoted": _quoted, "plain": _plain}
    return pages.get_template(template).render(version=__version__, **values)


def _quoted(text: str) -> str:
    return json.dumps("".join(char if char.isprintable() else " " for char in text), ensure_ascii=False)


def _plain(text: str) -> str:
    return re.sub(r"[\\`*_\[\]<>&|#~]", r"\\\g<0>", " ".join(text.split()))


def dataset_card(recipe: Recipe, versions: Mapping[str, Any]) -> str:
    return render("card.md.j2", recipe=recipe, versions=versions)
