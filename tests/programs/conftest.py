import os
import shutil

import pytest
from harness import BIN, build


def pytest_configure(config):
    config.addinivalue_line("markers", "slow: run by scripts/test --slow")
    os.environ["PATH"] = f"{BIN}:{os.environ['PATH']}"
    for name in ["TILEBASE_DB", "PYTHONUNBUFFERED", "NO_COLOR"]:
        os.environ.pop(name, None)


@pytest.fixture(scope="session")
def data_home(tmp_path_factory):
    """Holds the default database, which no test changes."""
    folder = tmp_path_factory.mktemp("data")
    build("--db", folder / "tilebase/tilebase.db")
    yield folder
    shutil.rmtree(folder)


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch, data_home):
    monkeypatch.setenv("XDG_DATA_HOME", str(data_home))
    monkeypatch.chdir(tmp_path)
    yield
    shutil.rmtree(tmp_path)


@pytest.fixture
def default_db(data_home):
    return data_home / "tilebase/tilebase.db"
