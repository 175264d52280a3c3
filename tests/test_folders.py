import pytest

from trueink.errors import UsageError
from trueink.folders import staged


def write(out):
    with staged(out, "export") as draft:
        (draft / "made").write_text("new")


@pytest.mark.parametrize("name", [".DS_Store", ".gitattributes"])
def test_a_folder_of_litter_counts_as_empty_and_keeps_it(tmp_path, name):
    (out := tmp_path / "out").mkdir()
    (out / name).write_text("theirs")
    write(out)
    assert {file.name: file.read_text() for file in out.iterdir()} == {name: "theirs", "made": "new"}


def test_a_private_folder_stays_private(tmp_path):
    (out := tmp_path / "out").mkdir(mode=0o700)
    write(out)
    assert out.stat().st_mode & 0o777 == 0o700


def test_a_file_saved_meanwhile_is_not_lost(tmp_path):
    (out := tmp_path / "out").mkdir()
    with pytest.raises(UsageError, match="not an empty folder"), staged(out, "export"):
        (out / "notes.txt").write_text("theirs")
    assert sorted(file.name for file in tmp_path.rglob("*")) == ["notes.txt", "out"]


def test_a_link_to_itself_is_refused(tmp_path):
    (out := tmp_path / "out").symlink_to("out")
    with pytest.raises(UsageError, match="not an empty folder"):
        write(out)
