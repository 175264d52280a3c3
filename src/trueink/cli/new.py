"""`trueink new`."""

import keyword
import shlex
import sys
from pathlib import Path
from typing import Annotated

import typer

from trueink._version import __version__
from trueink.errors import UsageError
from trueink.resources import TEMPLATES

app = typer.Typer()

_STARTER = TEMPLATES / "package"
# Its files' names end so, which keeps tools from taking them for our own code.
_SUFFIX = ".in"


@app.command()
def new(
    name: Annotated[str, typer.Argument(help="The package's name, which is its tasks' domain too.")],
    out: Annotated[Path | None, typer.Option(metavar="DIR", help="A new or empty folder. Default: ./NAME.")] = None,
) -> None:
    """Start a package of your own tasks, with one small scene, its wording and its tests."""
    from trueink.folders import require_empty, staged

    domain, out = name.replace("-", "_").lower(), out or Path(name)
    _check_is_free(domain)
    if out.is_dir() and Path.cwd().samefile(out):  # which cannot be replaced by a finished draft
        require_empty(out)
        _write_starter(domain, out)
    else:
        with staged(out, "package") as draft:
            _write_starter(domain, draft)
    print(f"Wrote {out}. To try it:\n  cd {shlex.quote(str(out.absolute()))}")
    print(f"  pip install --editable '.[test]'\n  pytest\n  trueink list {domain}")


def _check_is_free(domain: str) -> None:
    from importlib.util import find_spec

    from trueink.engine.plugins import check_name, installed
    from trueink.engine.registry import names_built_in_tasks

    check_name("package", domain)
    if names_built_in_tasks(domain):
        raise UsageError(f"{domain!r} already names built-in tasks. Choose another name.")
    if keyword.iskeyword(domain) or domain in sys.stdlib_module_names:
        raise UsageError(f"{domain!r} is one of Python's own names. Choose another.")
    # A mere folder of that name, such as an empty --out, has no origin.
    if domain in installed() or ((module := find_spec(domain)) and module.origin):
        raise UsageError(f"{domain!r} is the name of an installed package. Choose another.")


def _write_starter(domain: str, folder: Path) -> None:
    def filled(text: str) -> str:
        return text.replace("__domain__", domain).replace("__version__", __version__)

    for source in _STARTER.rglob(f"*{_SUFFIX}"):
        file = folder / filled(source.relative_to(_STARTER).as_posix()).removesuffix(_SUFFIX)
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(filled(source.read_text(encoding="utf-8")), encoding="utf-8")
