"""These tests run on the build folder's package, and on an installed one if no build is named."""

import os
import sys

import pytest


def pytest_configure(config):
    config.addinivalue_line("markers", "slow: run by scripts/test --slow")
    build = os.environ.get("TILEBASE_BUILD")
    commands = f"{build}/bin" if build else os.path.dirname(sys.executable)
    os.environ["PATH"] = f"{commands}:{os.environ['PATH']}"
    os.environ.pop("TILEBASE_DB", None)


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    """No test begins with a default database."""
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    monkeypatch.chdir(tmp_path)
