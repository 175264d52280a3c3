"""The `trueink` command."""

import os
import sys
from typing import Annotated

import typer

from trueink._version import __version__
from trueink.cli import checks, datasets, export, golden, scores, tasks, view
from trueink.errors import Error, UsageError, is_out_of_memory

app = typer.Typer(no_args_is_help=True, add_completion=False, rich_markup_mode=None, pretty_exceptions_enable=False)
for commands in (tasks, datasets, export, scores, view, checks, golden):
    app.add_typer(commands.app)


def _show_version(asked: bool) -> None:
    if asked:
        print(f"trueink {__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[bool, typer.Option("--version", callback=_show_version, help="Show the version.")] = False,
) -> None:
    """Generate grounded visual-reasoning tasks whose annotations match the ink."""


def main(args: list[str] | None = None) -> None:
    """Exits with 0 for success, 1 for a failed check or run, and 2 for a wrong call."""
    if args is None and sys.getfilesystemencoding() == "ascii":
        # In the C locale with UTF-8 mode off, no name with an accent could be opened or printed.
        os.execv(sys.executable, [sys.executable, "-X", "utf8", *sys.orig_argv[1:]])
    # Our arrays are tiny: a pool of BLAS threads in every worker would only cost start-up time and memory.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Looking for pydantic's plugins would read the metadata of every installed package.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    try:
        app(args, prog_name="trueink")
    except (Error, OSError) as error:
        print(f"Error: {error}", file=sys.stderr)
        sys.exit(2 if isinstance(error, UsageError) else 1)
    except Exception as error:
        if not is_out_of_memory(error):
            raise
        print("Error: Out of memory. Allow more, or give fewer --workers, and run the same command.", file=sys.stderr)
        sys.exit(1)
