"""A virtual environment that a test may install into. It borrows our libraries by path, so it needs no network."""

import os
import site
import venv


def fresh_environment(folder, *more_paths):
    """The variables that activate it. Our editable trueink is not among the libraries."""
    venv.create(folder, symlinks=True)
    own_site = next(folder.glob("lib/python*/site-packages"))
    (own_site / "borrowed.pth").write_text("".join(f"{path}\n" for path in (*more_paths, *site.getsitepackages())))
    for command in ("pip", "pytest", "trueink"):
        (folder / "bin" / command).write_text(f'#!/bin/sh\nexec "{folder}/bin/python" -m {command} "$@"\n')
        (folder / "bin" / command).chmod(0o755)
    return {
        "PATH": f"{folder / 'bin'}{os.pathsep}{os.environ['PATH']}",
        "PYTHONPATH": "",
        "PIP_NO_INDEX": "1",
        "PIP_NO_BUILD_ISOLATION": "0",  # pip reads this as "isolation: no"
        "PIP_DISABLE_PIP_VERSION_CHECK": "1",
        "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1",
    }
