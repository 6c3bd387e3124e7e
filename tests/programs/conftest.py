import functools
import lzma
import os
import shutil
import sys

import pytest

pytest.register_assert_rewrite("damage")

from damage import Subject
from harness import BIN, DATA, build


def pytest_configure(config):
    config.addinivalue_line("markers", "slow: run by scripts/test --slow")
    # The examples run python3 and pytest, and get the ones that run these tests.
    os.environ["PATH"] = f"{BIN}:{os.path.dirname(sys.executable)}:{os.environ['PATH']}"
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


@pytest.fixture
def version_1():
    """Made by the first release. Never make it again: it stands for the files that users have."""
    with lzma.open(DATA / "format-1.db.xz") as packed, open("old.db", "wb") as file:
        shutil.copyfileobj(packed, file)
    return "old.db"


@pytest.fixture(scope="session")
def sound_subjects(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sound")
    yield functools.cache(lambda kind: Subject(kind, folder))
    shutil.rmtree(folder)


@pytest.fixture
def subject_of(sound_subjects):
    """Gives the Subject of a kind, which is built once, and puts a fresh copy of it in this folder."""
    def with_copy(kind):
        sound_subjects(kind).restore()
        return sound_subjects(kind)
    return with_copy
