"""Installs trueink with every dependency at its lower bound, and runs its commands. `make test-lowest` starts this."""

import re
import subprocess
import sys
import tomllib
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).parents[1]
COMMANDS = [
    "--help",
    "list",
    "sample light_source_label --param theme=snow --out sample",
    "build --count {task_count} --workers 2 --out dataset",
    "validate dataset",
    "export dataset --format files --out files",
    "export dataset --format verl --out verl",
    "view dataset --limit 5 --out site",
    "golden update --task light_source_label",
    "golden check",
]


def at_lower_bound(requirement):
    bounded = re.match(r"([\w-]+)>=([\d.]+)", requirement)
    if not bounded:
        sys.exit(f"{requirement} in pyproject.toml has no lower bound.")
    return "==".join(bounded.groups())


def main():
    if Path(sys.prefix).name != ".venv-lowest":
        sys.exit("This downgrades packages, so it runs only in its own environment. Use `make test-lowest`.")
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    pins = list(map(at_lower_bound, project["dependencies"]))
    print("Installing", *pins, flush=True)
    subprocess.run(
        [sys.executable, "-m", "pip", "install", "-q", "--disable-pip-version-check", ROOT, *pins], check=True
    )
    trueink = [sys.executable, "-I", "-m", "trueink"]
    task_count = len(subprocess.check_output([*trueink, "list"]).splitlines())
    with TemporaryDirectory() as folder:
        for command in (command.format(task_count=task_count) for command in COMMANDS):
            print("trueink", command, flush=True)
            subprocess.run([*trueink, *command.split()], cwd=folder, stdout=subprocess.DEVNULL, check=True)
    print("The lowest versions work.")


if __name__ == "__main__":
    main()
