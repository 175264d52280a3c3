"""The frozen suites, oldest first. A suite never changes after its release, so that no benchmark does."""

from trueink.resources import TEMPLATES

SUITES = {
    f"suite:{name}": tuple((TEMPLATES / "suites" / f"{name}.txt").read_text(encoding="utf-8").split())
    for name in ("core", "broad")
}
