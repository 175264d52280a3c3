"""These tests need PyTorch and a model, so they run only when named, as `make test-trainers` does."""

import os

import pytest
from support.command import run

collect_ignore_glob = ["test_*.py"]

MODEL = "HuggingFaceTB/SmolVLM-256M-Instruct"


@pytest.fixture(scope="session")
def model(tmp_path_factory):
    """The model's folder. Fetching it is the only use of the network."""
    os.environ.update(
        HF_DATASETS_CACHE=str(tmp_path_factory.mktemp("datasets")),
        HF_DATASETS_OFFLINE="1",
        HF_HUB_DISABLE_TELEMETRY="1",
    )
    from huggingface_hub import snapshot_download

    return snapshot_download(MODEL, allow_patterns=["*.json", "*.txt", "*.safetensors"])


@pytest.fixture
def exported(tmp_path):
    def export(stored, format, *flags, name="export"):
        out = tmp_path / name
        result = run("export", stored, "--format", format, "--out", out, "--workers", 1, *flags)
        assert result.status == 0, result.err
        return out

    return export
