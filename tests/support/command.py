"""Runs the `trueink` command, inside the test's process or in one of its own."""

import contextlib
import io
import subprocess
import sys
from typing import NamedTuple

from trueink.cli.main import main

COMMAND = [sys.executable, "-m", "trueink"]


class Result(NamedTuple):
    status: int
    out: str
    err: str


def run(*args):
    out, err, status = io.StringIO(), io.StringIO(), 0
    with contextlib.redirect_stdout(out), contextlib.redirect_stderr(err):
        try:
            main([str(arg) for arg in args])
        except SystemExit as stop:
            status = stop.code
    return Result(status, out.getvalue(), err.getvalue())


def run_apart(*args, **options):
    done = subprocess.run([*COMMAND, *map(str, args)], capture_output=True, text=True, **options)
    return Result(done.returncode, done.stdout, done.stderr)
