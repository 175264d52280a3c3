import json

import pytest
from support.scoring_records import BOX, make_record

from trueink import DataError, UsageError
from trueink.scoring.intervals import wilson
from trueink.scoring.replies import read_replies
from trueink.scoring.report import report
from trueink.scoring.tries import Replies, Rules, Try

ENTRIES = [
    {"instance_id": "a", "reply": "caf\u00e9\u2028B"},
    {"Instance_ID": "b", "REPLY": None, "model": "m"},
    {"instance_id": "a", "reply": {"answer": "B"}},
]
LINES = [json.dumps(entry, ensure_ascii=False) for entry in ENTRIES]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
@pytest.mark.parametrize("text", ["\n".join(LINES), "\r\n \r\n".join(["", *LINES, ""]), json.dumps(ENTRIES, indent=1)])
def test_a_replies_file_reads_however_it_was_saved(tmp_path, text, encoding):
    (path := tmp_path / "replies.jsonl").write_bytes(text.encode(encoding))
    assert read_replies(path) == {"a": [Try('{"answer": "B"}')], "b": [Try("")]}


@pytest.mark.parametrize(
    "line", [b'{"instance_id": "c"', b'{"instance_id": "c"}', b'{"reply": "B"}', b"[1]", b"\xff", b"[" * 100_000]
)
def test_a_broken_line_is_named(tmp_path, line):
    (path := tmp_path / "replies.jsonl").write_bytes(b"\r\n".join([LINES[0].encode(), b"", line, LINES[1].encode()]))
    with pytest.raises(DataError, match="line 3,"):
        read_replies(path)


def test_absent_empty_and_cut_files_are_refused(tmp_path):
    with pytest.raises(UsageError, match="Cannot read"):
        read_replies(path := tmp_path / "replies.jsonl")
    for text, fault in (("\n", "no replies"), (json.dumps(ENTRIES)[:-1], "array closes")):
        path.write_text(text)
        with pytest.raises(DataError, match=fault):
            read_replies(path)


def test_report():
    rows = [("a", "lamps", 1), ("b", "lamps", 2), ("a", "lamps", 1), ("c", "wheel", 2)]
    records = (make_record(instance_id=name, task=task, level=level) for name, task, level in rows)
    tries = {"a": [Try(json.dumps({"answer": "B", "annotation": BOX}))], "b": [Try("C")], "z": [Try("B")]}
    result = report(records, Replies(tries, replaced={"a": [Try("C")]}), Rules())
    assert json.loads(json.dumps(result)) == result
    assert result["overall"] == {
        **dict.fromkeys(("accuracy", "grounding", "format_rate", "score"), 2 / 3),
        "count": 3,
        "missing": 1,
        "chance": 0.25,
        "parsed_rate": 1,
        "interval": list(wilson(2, 3)),
    }
    assert [group["accuracy"] for group in result["by_task"].values()] == [2 / 3, None]
    assert {level: group["accuracy"] for level, group in result["by_level"].items()} == {"1": 1, "2": 0}
    for key, name in {"missing": "c", "unknown": "z", "repeated": "a", "duplicate_rows": "a"}.items():
        assert result[key] == {"count": 1, "ids": [name]}


@pytest.mark.parametrize(("successes", "count", "confidence"), [(0, 9, 0.95), (7, 20, 0.99), (30, 30, 0.9)])
def test_wilson_agrees_with_scipy(successes, count, confidence):
    from scipy.stats import binomtest

    expected = binomtest(successes, count).proportion_ci(confidence, method="wilson")
    assert wilson(successes, count, confidence) == pytest.approx(tuple(expected))
