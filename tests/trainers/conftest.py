"""These tests need PyTorch and a model, so they run only when named, as `make test-trainers` does.

A folder here is a tool that needs an environment of its own.
"""

import os

import pytest
from support.exported import exported as exported_to

collect_ignore_glob = ["test_*.py", "*/test_*.py"]

MODEL = "HuggingFaceTB/SmolVLM-256M-Instruct"


@pytest.fixture(scope="session")
def private_caches(tmp_path_factory):
    os.environ.update(
        HF_DATASETS_CACHE=str(tmp_path_factory.mktemp("datasets")),
        MODELSCOPE_CACHE=str(tmp_path_factory.mktemp("modelscope")),
        HF_DATASETS_OFFLINE="1",
        HF_HUB_DISABLE_TELEMETRY="1",
        VLLM_NO_USAGE_STATS="1",
    )


@pytest.fixture(scope="session")
def model(private_caches):
    """The model's folder. Fetching it is the only use of the network."""
    from huggingface_hub import snapshot_download

    return snapshot_download(MODEL, allow_patterns=["*.json", "*.txt", "*.safetensors"])


@pytest.fixture(scope="session")
def tiny_qwen(private_caches, tmp_path_factory):
    os.environ["HF_HUB_OFFLINE"] = "1"
    from support.tiny_qwen import save

    return save(tmp_path_factory.mktemp("tiny-qwen"))


@pytest.fixture
def exported(tmp_path):
    return lambda stored, format, *flags, name="export": exported_to(format, tmp_path / name, *flags, folder=stored)
