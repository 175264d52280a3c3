"""What the tests of golden folders share. Each works on `golden` in the current folder."""

from pathlib import Path

from support.command import run

CASE = Path("golden/task_toy__discs__dotted_label/seed-1-level-3-first")
LIST = Path("golden/cases.toml")
PAGE = Path("out/golden-diff/index.html")


def contents():
    files = (file for file in Path("golden").rglob("*") if file.is_file())
    return {file: (file.read_bytes(), file.stat().st_mtime_ns) for file in files}


def failure(*arguments):
    """What the command says, given that it fails and leaves the folder as it was."""
    before = contents()
    status, out, err = run("golden", *arguments)
    assert status == 1
    assert contents() == before
    return out + err


def edit(file, old, new):
    assert old in file.read_text()
    file.write_text(file.read_text().replace(old, new, 1))


def with_new_keys(value):
    """`value` with one more key in every object, at every depth."""
    if isinstance(value, dict):
        return {"added_later": [1]} | {key: with_new_keys(member) for key, member in value.items()}
    return [with_new_keys(member) for member in value] if isinstance(value, list) else value


def alter_records(monkeypatch, alter):
    """Makes the code give `alter(record)` for every record."""
    from trueink import Sample

    true = Sample.record
    monkeypatch.setattr(Sample, "record", lambda *given: alter(true(*given)))
