import trueink
from trueink.frames import MODES
from trueink.records.completion import completion


def test_a_completion_names_its_frame_only_if_the_prompt_does_not():
    record = trueink.generate("light_source_label", seed=1).record(frame="percent")
    for mode in MODES:
        assert ("in percent" in completion(record, mode)) != ("in percent" in record["prompt_variants"][mode])
