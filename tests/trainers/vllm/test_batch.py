"""vLLM's own reader of batch files, and its own decoding of their images. No model is run."""

import io

import pytest
from support.stored import FORMAT_1

import trueink


@pytest.mark.parametrize("frame", ["pixel", "unit1000"])
def test_vllm_reads_every_request_and_its_image(frame, exported, private_caches):
    from vllm.entrypoints.launchers.run_batch import BatchRequestInput, validate_batch
    from vllm.multimodal.media.connector import MediaConnector

    export = exported(FORMAT_1, "openai-batch", "--model", "mine", "--frame", frame)
    text = "".join(file.read_text() for file in sorted(export.glob("data/train/*.jsonl")))
    assert validate_batch(io.StringIO(text)) == 3
    with pytest.raises(ValueError, match="Invalid request on line 1"):
        validate_batch(io.StringIO(text.replace('"messages"', '"massages"')))
    for line, sample in zip(text.splitlines(), trueink.open_dataset(FORMAT_1), strict=True):
        request, record = BatchRequestInput.model_validate_json(line), sample.record(frame=frame)
        assert (request.custom_id, request.body.model) == (record["instance_id"], "mine")
        image, prompt = request.body.messages[0]["content"]
        assert prompt["text"] == record["prompt_variants"]["answer_and_annotation"]
        decoded = MediaConnector().fetch_image(image["image_url"]["url"])
        assert (decoded.size, decoded.tobytes()) == (sample.image().size, sample.image().tobytes())
