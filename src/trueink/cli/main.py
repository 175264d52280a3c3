"""The `trueink` command."""

import atexit
import errno
import gc
import os
import sys
from pathlib import Path
from typing import Annotated

import typer

from trueink._version import __version__
from trueink.cli import checks, datasets, export, golden, new, scores, tasks, view
from trueink.errors import Error, UsageError, is_out_of_memory

app = typer.Typer(no_args_is_help=True, add_completion=False, rich_markup_mode=None, pretty_exceptions_enable=False)
for commands in (tasks, datasets, export, scores, view, checks, golden, new):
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
    if args is None and sys.argv[1:2] in (["list"], ["sample"]):
        # Nearly all they do is start up, which makes many objects and no garbage. The collector can rest.
        gc.set_threshold(200_000)
        atexit.register(gc.freeze)
    try:
        try:
            app(args, prog_name="trueink")
        finally:
            _flush_output()
    except BrokenPipeError:  # The reader, such as `head`, has all that it wanted.
        sys.exit(1)
    except Exception as error:
        if (message := _plain_message(error)) is None:
            raise
        print(f"Error: {message}", file=sys.stderr)
        sys.exit(2 if isinstance(error, UsageError) or _dead_link(error) else 1)


def _flush_output() -> None:
    """Left to Python's exit, a closed pipe or a full disk would be reported as an ignored exception."""
    if sys.stdout is None:
        return
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise


def _plain_message(error: Exception) -> str | None:
    """None for a fault of ours, whose traceback is wanted."""
    if isinstance(error, Error):
        return str(error)
    if is_out_of_memory(error):
        return "Out of memory. Allow more, or ask for less at once (fewer --workers, a smaller --scale)."
    if link := _dead_link(error):
        return f"{link} is a link that leads nowhere. Remove it, or name another path."
    return str(error) if isinstance(error, OSError) else None


def _dead_link(error: Exception) -> Path | None:
    """The looping or dangling link behind this error, if any. Before Python 3.13, `resolve` wraps the OSError."""
    cause = error.__context__ if type(error) is RuntimeError else error
    if not isinstance(cause, OSError) or cause.errno not in (errno.ELOOP, errno.EEXIST) or not cause.filename:
        return None
    path = Path(os.fsdecode(cause.filename))
    return next((place for place in (*reversed(path.parents), path) if place.is_symlink() and not place.exists()), None)
