from pathlib import Path

import pytest

SAMPLES = Path(__file__).parent / "samples"


@pytest.fixture(scope="session")
def samples():
    return {path.name: path.read_bytes().decode() for path in SAMPLES.iterdir()}
