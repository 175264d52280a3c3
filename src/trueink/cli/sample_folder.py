"""Writing the files of `trueink sample`."""

import json
import os
import sys
from contextlib import suppress
from pathlib import Path

from trueink.errors import Error, UsageError


def write_sample(out: Path, files: dict[str, bytes]) -> None:
    """No file takes its place until all are on the disk, so a failure leaves an earlier sample whole."""
    _make_room(out, files)
    drafts = {name: out / f".{name}.{os.getpid()}.partial" for name in files}
    try:
        for name, draft in drafts.items():
            draft.write_bytes(files[name])
    except OSError as error:
        raise Error(f"Could not write the sample to {out}: {error.strerror}. Nothing was changed.") from None
    else:
        for name, draft in drafts.items():
            draft.replace(out / name)
    finally:
        for draft in drafts.values():
            with suppress(OSError):
                draft.unlink()
    print(*(out / name for name in files), sep="\n")


def holds_own_pdf(out: Path) -> bool:
    """Whether sample.pdf is there, and is what sample.svg gives."""
    from trueink.picture.pdf import to_pdf
    from trueink.picture.reader import read_svg

    try:
        pdf, svg = (out / "sample.pdf").read_bytes(), (out / "sample.svg").read_text(encoding="utf-8")
        read_svg(svg)  # Only our own subset reaches CairoSVG.
    except (OSError, ValueError):
        return False
    return pdf == to_pdf(svg)


def _make_room(out: Path, files: dict[str, bytes]) -> None:
    """Only an earlier sample may be replaced, since what the note says of it makes it again."""
    from trueink.records.identity import instance_id

    if out.exists() and not out.is_dir():
        raise UsageError(f"--out must be a folder, but {out} is a file.")
    out.mkdir(parents=True, exist_ok=True)
    changed = [
        name for name, content in files.items() if (out / name).exists() and (out / name).read_bytes() != content
    ]
    if not changed:
        return
    if "sample.pdf" in changed and not holds_own_pdf(out):
        raise UsageError(f"{out / 'sample.pdf'} exists, and is not that of an unedited sample. Choose another --out.")
    try:
        old, svg = json.loads((out / "sample.json").read_bytes()), (out / "sample.svg").read_text(encoding="utf-8")
        ours = old["instance_id"] == instance_id(
            old["task"], old["query_id"], svg, old["trace"]["query_spec"]["operands"]
        )
        asked = f"{old['task']}, seed {old['instance_seed']}, level {old['level']}, params {old['params']}"
    except (OSError, ValueError, LookupError, TypeError):
        ours = False
    if not ours:
        raise UsageError(f"{out / changed[0]} exists, and is not part of an unedited sample. Choose another --out.")
    print(f"Replacing the sample in {out} ({asked}).", file=sys.stderr)
