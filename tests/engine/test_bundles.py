import codecs
import json

import pytest
from support.toy import BUNDLE

from trueink import DataError
from trueink.resources import PROMPTS
from trueink.wording.bundles import Bundle, read_wording
from trueink.wording.prompts import word_prompt
from trueink.wording.slots import fill

FILE = PROMPTS / "physics" / "shadow_cause" / "physics_shadow_cause_v1.json"


@pytest.mark.parametrize(
    ("last_variant", "reason"),
    [
        (["Twice.", "Twice."], "at least 3 variants, all different"),
        (["A {thing}."], "same slots"),
        (["A {thing:shout}."], "a form among"),
        (["A {"], "'{'"),
    ],
)
def test_a_faulty_layer_is_refused_on_load_by_its_place(tmp_path, last_variant, reason):
    data = json.loads(FILE.read_text())
    data["scenes"]["shadow_cause"][4:] = last_variant
    (tmp_path / "bundle.json").write_text(json.dumps(data))
    with pytest.raises(DataError, match=f"at scenes.shadow_cause: .*{reason}"):
        read_wording(Bundle, tmp_path / "bundle.json")


def test_a_bundle_saved_on_windows_reads_the_same(tmp_path):
    (tmp_path / "bundle.json").write_bytes(codecs.BOM_UTF8 + FILE.read_bytes().replace(b"\n", b"\r\n"))
    assert read_wording(Bundle, tmp_path / "bundle.json") == read_wording(Bundle, FILE)


def test_slots_take_forms():
    values = {"color": "red", "one": "anchor", "other": "star", "names": ["A", "B", "C"]}
    words = fill("{color:color}; {one:a}, {other:a}, {other:plural}; {names:list}", values)
    assert words == "red [#E63232]; an anchor, a star, stars; A, B and C"


def test_an_operand_with_phrases_is_worded_by_its_value():
    phrases = {"rule": {"a": "No hops.", "c": "At most {size} hops."}}
    bundle = BUNDLE.model_copy(update={"scenes": {"discs": ["{rule} {size}."]}, "phrases": phrases})

    def prompt(rule):
        operands, kinds = {"rule": rule, "size": 4}, ("option_letter", "bbox")
        return word_prompt(bundle, "dotted_label", "first", operands, kinds, {"answer": "A"}, ())["templates"]

    assert prompt("a")["answer_only"].startswith("No hops. 4. ")
    assert prompt("c")["answer_only"].startswith("At most 4 hops. 4. ")
    with pytest.raises(DataError, match="no phrase for 'b' as the operand rule"):
        prompt("b")
