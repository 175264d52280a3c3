import pytest


@pytest.fixture
def load_dataset(tmp_path, monkeypatch):
    """The real `datasets.load_dataset`, offline, with its cache in the test's folder."""
    for name in ("HF_HUB_OFFLINE", "HF_DATASETS_OFFLINE"):
        monkeypatch.setenv(name, "1")
    monkeypatch.setenv("HF_HOME", str(tmp_path / "hf"))
    import datasets

    monkeypatch.setattr(datasets.config, "HF_HUB_OFFLINE", True)
    monkeypatch.setattr(datasets.config, "HF_DATASETS_CACHE", tmp_path / "hf")
    return lambda path, **options: datasets.load_dataset(str(path), cache_dir=str(tmp_path / "hf"), **options)


@pytest.fixture
def toy(monkeypatch):
    from support.toy import register

    return register(monkeypatch)
