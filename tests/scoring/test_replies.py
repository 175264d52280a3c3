"""Files of replies, in every shape that is read."""

import csv
import json
import tracemalloc

import pytest
from support.scoring_records import make_record

from trueink import DataError, UsageError
from trueink.scoring.replies import entries, read_replies
from trueink.scoring.rules import Rules
from trueink.scoring.tries import Try, judge

ENTRIES = [
    {"instance_id": "a", "reply": "caf\u00e9\u2028B"},
    {"Instance_ID": "b", "REPLY": None, "model": "m"},
    {"instance_id": "a", "reply": {"answer": "B"}},
]
LINES = [json.dumps(entry, ensure_ascii=False) for entry in ENTRIES]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
@pytest.mark.parametrize(
    "text",
    ["\n".join(LINES), "\r".join([*LINES, ""]), "\r\n \r\n".join(["", *LINES, ""]), json.dumps(ENTRIES, indent=1)],
)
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


@pytest.fixture
def read(tmp_path):
    def read(*lines, **options):
        (path := tmp_path / "replies").write_text("\n".join(x if isinstance(x, str) else json.dumps(x) for x in lines))
        return read_replies(path, **options)

    return read


def assistant(content, **more):
    return {"role": "assistant", "content": content, **more}


def block(text, kind="text"):
    return {"type": kind, "text": text}


def batch(*choices):
    body = {"object": "chat.completion", "choices": [{"message": m, "finish_reason": end} for m, end in choices]}
    return {"id": "req", "custom_id": "a", "response": {"status_code": 200, "body": body}, "error": None}


B, C, THOUGHT = Try("B"), Try("C"), Try("<think>Hm</think>B")
SHAPES = [
    ("B", [B]),
    (assistant("B"), [B]),
    (assistant([block("B")]), [B]),
    ([assistant("B")], [B]),
    ([{"role": "user", "content": [{"type": "image"}, block("A?")]}, assistant("B")], [B]),
    ([block("So"), {"type": "image"}, block("B")], [Try("So\nB")]),
    ([{"type": "thinking", "thinking": "Hm"}, block("B")], [THOUGHT]),
    ([{"type": "reasoning", "text": "Hm"}, assistant([block("B", "output_text")], type="message")], [THOUGHT]),
    (assistant("B", reasoning="Hm"), [THOUGHT]),
    (assistant("B", reasoning=None, reasoning_content="Hm"), [THOUGHT]),
    (assistant([block("B")], stop_reason="max_tokens"), [Try("B", cut_off=True)]),
    (["B", "C"], [B, C]),
    (["B", None], [B]),
    ([assistant("B"), assistant("C")], [B, C]),
    ([[assistant("B")], [assistant("C")]], [B, C]),
    ([[block("B")], [block("C")]], [B, C]),
    (3, [Try("3")]),
    (None, [Try("")]),
]


@pytest.mark.parametrize(("reply", "tries"), SHAPES)
def test_every_shape_reads_under_every_key_and_in_a_csv_cell(read, tmp_path, reply, tries):
    for key in ("reply", "Response", "completion", "output"):
        assert read({"instance_id": "a", key: reply}) == {"a": tries}
    for cell in (reply, json.dumps(reply) if isinstance(reply, list | dict) else reply):
        with (tmp_path / "replies.csv").open("w", newline="") as file:
            csv.writer(file).writerows([["instance_id", "reply"], ["a", cell]])
        assert read_replies(tmp_path / "replies.csv") == {"a": tries}


@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_csv_reads_however_it_was_saved(tmp_path, delimiter, encoding):
    texts = ['So, "B";\n\nB', '{"answer":  "B"}', '[{"bbox_2d": [1, 2, 3, 4]}]', "[1, 2]", "\u00e9" * 200_000]
    rows = [[0, text, f" {number} ", "stop"] for number, text in enumerate(texts)]
    header = ["", "Reply", "Instance ID", "finish_reason"]
    with (tmp_path / "replies.csv").open("w", newline="", encoding=encoding) as file:
        csv.writer(file, delimiter=delimiter).writerows([header, *rows, [], [""] * 4, [0, "B", "cut", "length"]])
    wanted = {str(number): [Try(text)] for number, text in enumerate(texts)}
    assert read_replies(tmp_path / "replies.csv") == wanted | {"cut": [Try("B", cut_off=True)]}


@pytest.mark.parametrize("line", ["b,So, B", "b", ",B", 'b,"B'])
def test_a_broken_row_of_csv_is_named(read, line):
    with pytest.raises(DataError, match="line 5,"):
        read("A title", "instance_id,reply", 'a,"two\nlines"', line)


def test_csv_typed_with_spaces_and_a_column_of_settings(read):
    assert read("instance_id, thinking, reply", 'a, True, "So, B"') == {"a": [Try("So, B")]}


def test_batch_output(read):
    assert read(batch((assistant("B"), "stop"), (assistant("So"), "length"))) == {"a": [B, Try("So", cut_off=True)]}
    assert read(batch((assistant(None), "length"))) == {"a": [Try("", cut_off=True)]}


def test_a_samples_log_of_lmms_eval(read):
    """With the keys that version 0.7.3 writes. `resps` is there only if it differs from `filtered_resps`."""
    row = {"doc_id": 0, "target": "{}", "filtered_resps": "B", "token_counts": [None], "answer": 1.0, "input": "A?"}
    assert read(row | {"instance_id": "a"}) == {"a": [B]}
    assert read(row | {"instance_id": "a", "resps": THOUGHT.text}) == {"a": [THOUGHT]}
    assert read(row | {"instance_id": "a", "resps": ["B", "C"]}) == {"a": [B, C]}
    assert read({"doc": {"instance_id": "a"}, "resps": [["B"]], "filtered_resps": ["B"]}) == {"a": [B]}
    with pytest.raises(DataError, match=r"line 1, .* process_results must return the id"):
        read(row)


@pytest.mark.parametrize(
    "null",
    [
        {"instance_id": "a", "reply": None},
        {"instance_id": "a", "reply": float("nan")},
        {"instance_id": "a", "reply": []},
        {"instance_id": "a", "reply": assistant(None)},
        {"custom_id": "a", "response": None, "error": {"code": "batch_expired"}},
        {"custom_id": "a", "response": {"status_code": 400, "body": None}},
        {"custom_id": "a", "response": {"status_code": 429, "body": {"error": {"message": "Slow down."}}}},
        batch((assistant(None), "stop")),
    ],
)
@pytest.mark.parametrize("all_tries", [False, True])
def test_a_null_never_cancels_a_good_reply(read, null, all_tries):
    good = {"instance_id": "a", "reply": None, "response": "B"}
    assert read(good, null, all_tries=all_tries) == read(null, good, all_tries=all_tries) == {"a": [B]}
    assert read(null, all_tries=all_tries) == {"a": [Try("")]}


def test_a_thought_with_no_answer_does_not_replace_an_answer(read):
    assert read(batch((assistant("B"), "stop")), batch((assistant(None, reasoning="Hm"), "length"))) == {"a": [B]}


@pytest.mark.parametrize("thinking", [False, True])
@pytest.mark.parametrize(
    ("thought", "content", "outcome"),
    [
        ("The answer is C.", "The answer is B.", "right"),
        ("The answer is B.", "The answer is C.", "wrong"),
        ("The answer is B.", "Who knows?", "unreadable"),
        ("The answer is B.", None, "cut_off"),
        ("The answer is B.", "", "cut_off"),
        ("I must write </think> soon. The answer is B.", None, "cut_off"),
    ],
)
def test_only_what_follows_a_thought_sent_apart_counts(read, thinking, thought, content, outcome):
    tries = read(batch((assistant(content, reasoning_content=thought), "stop")))["a"]
    assert [each.outcome for each in judge(tries, make_record(), Rules(thinking=thinking))] == [outcome]


@pytest.mark.parametrize(
    "reply", [{}, {"result": "B"}, [{"generated": "B"}], {"role": "user", "content": "B"}, assistant([{"value": "B"}])]
)
def test_any_other_shape_is_refused_by_line(read, reply):
    with pytest.raises(DataError, match="line 2, has a"):
        read({"instance_id": "a", "reply": "B"}, {"instance_id": "b", "reply": reply})


def test_entries_may_lie_across_the_pieces_that_are_read(read, monkeypatch):
    rows = [{"instance_id": str(n), "reply": "\U0001f600" * n, "ok": True, "p": float("-inf")} for n in range(1, 30)]
    wanted = {row["instance_id"]: [Try(row["reply"])] for row in rows}
    monkeypatch.setattr(entries, "MAX_ENTRY", 1000)
    for piece in range(4, 30):
        monkeypatch.setattr(entries, "_PIECE", piece)
        assert read(*rows) == read(rows) == wanted


@pytest.mark.parametrize(
    ("start", "filler"),
    [
        ('\n{"instance_id": "a", "reply": "', "x"),
        ("instance_id,reply\na,", "x"),
        ('instance_id,reply\na,"', "x" * 999 + "\n"),
    ],
    ids=["json", "csv", "csv cell"],
)
def test_a_huge_line_is_refused_without_being_read_whole(tmp_path, monkeypatch, start, filler):
    (path := tmp_path / "replies").write_text(start + filler * (20_000_000 // len(filler)))
    monkeypatch.setattr(entries, "MAX_ENTRY", 500_000)
    tracemalloc.start()
    try:
        with pytest.raises(DataError, match="line 2, is longer than the limit of 16,000,000 characters"):
            read_replies(path)
        assert tracemalloc.get_traced_memory()[1] < 5_000_000
    finally:
        tracemalloc.stop()
