"""The library and the programs, as they are outside the checkout."""

import os
import re
import shutil
from pathlib import Path

import pytest
from harness import BUILD, CMAKE_CACHE, ROOT, run

IS_FROM_DEBIAN = re.search(r"^CMAKE_CXX_COMPILER:\w+=(/usr)?/bin/", CMAKE_CACHE, re.MULTILINE)


def test_each_folder_uses_only_what_the_architecture_allows():
    table = re.findall(r"^\| `(\w+)` \|[^|]*\|([^|]*)\|$", (ROOT / "docs/architecture.md").read_text(), re.MULTILINE)
    allowed = {folder: set(re.findall(r"\w+", uses)) for folder, uses in table}
    folders = [*ROOT.glob("lib/tilebase/*/"), *ROOT.glob("query/*/"), ROOT / "cli"]
    assert {folder.name for folder in folders} == set(allowed)
    for folder in folders:
        text = "".join(file.read_text() for file in folder.iterdir())
        used = set(re.findall(r'#include "(?:tilebase/)?(?!tilebase/)(\w+)/', text)) - {folder.name}
        library = {each.name for each in ROOT.glob("lib/tilebase/*/")} if folder.parent != ROOT / "lib/tilebase" else set()
        assert used <= allowed[folder.name] | library, folder
        assert folder.name == "store" or "sqlite3" not in text


def build_the_example(*options):
    run("cmake", "-S", ROOT / "docs/examples", "-B", "example", "-G", "Ninja", *options)
    run("cmake", "--build", "example")


@pytest.mark.slow
def test_an_installed_copy():
    run("cmake", "--install", BUILD, "--prefix", "installed")
    for header in Path("installed/include").rglob("*.hpp"):
        assert not re.search(r"#include <(sqlite|boost|cxxopts|fmt|nlohmann)", header.read_text())
    for file in ["man/man1/tilebase.1", "man/man1/tilebase-build.1", "bash-completion/completions/tilebase"]:
        assert Path("installed/share", file).stat().st_size > 0
    assert run("installed/bin/tilebase", "distance", "123456708").stdout == "1\n"
    assert run("sqlite3", ":memory:", ".load installed/lib/tilebase/tilebase", "SELECT tilebase_distance(123456708)").stdout == "1\n"
    build_the_example(f"-DCMAKE_PREFIX_PATH={Path('installed').absolute()}", "-DCMAKE_CXX_FLAGS=-O1")
    assert "PASSED  ] 9 tests" in run("example/my_tests").stdout


def commit_the_working_tree(repository):
    """Commits the files as they are now to a new repository. The checkout's own is not touched."""
    run("git", "init", "--bare", repository)
    git = ["git", "-C", ROOT, "--git-dir", repository, "--work-tree", ROOT]
    alone = {**os.environ, "GIT_CONFIG_GLOBAL": os.devnull, "GIT_INDEX_FILE": str(repository / "index")}
    run(*git, "add", "--all", env=alone)
    run(*git, "-c", "user.name=test", "-c", "user.email=", "commit", "-m", "The working tree", env=alone)
    return run(*git, "rev-parse", "HEAD").stdout.strip()


@pytest.mark.slow
def test_fetch_content(tmp_path):
    repository = tmp_path / "tilebase.git"
    commit = commit_the_working_tree(repository)
    # The library is compiled in the cheapest way: as one unit, with a build type that has no flags,
    # and by clang if it can link this build's libraries.
    clang = [f"-DCMAKE_CXX_COMPILER={path}" for path in [shutil.which("clang++-22")] if path and IS_FROM_DEBIAN]
    build_the_example(f"-DTILEBASE_URL={repository.as_uri()}", f"-DTILEBASE_TAG={commit}",
                      "-DCMAKE_BUILD_TYPE=None", *clang)
    assert "PASSED  ] 6 tests" in run("example/my_tests", "--gtest_filter=-MySolver.*:HardBoard.*").stdout
    for file in ROOT.glob("lib/**/*.[ch]pp"):
        assert Path("example/_deps/tilebase-src", file.relative_to(ROOT)).read_bytes() == file.read_bytes()


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("dpkg-deb") or not IS_FROM_DEBIAN, reason="this build is not from Debian's packages")
def test_the_debian_package():
    run("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", "packed")
    (package,) = Path("packed").glob("*.deb")
    assert "libsqlite3" in run("dpkg-deb", "--field", package, "Depends").stdout
    run("dpkg-deb", "--extract", package, "root")
    alone = {"PATH": str(Path("root/usr/bin").absolute()), "HOME": os.getcwd()}
    run("tilebase-build", env=alone)
    assert "ULDR" in run("tilebase", "solve", "283104765", "--goal", "spiral", env=alone).stdout


@pytest.mark.slow
def test_the_run_script_adds_nothing_to_the_answer():
    alone = {**os.environ, "XDG_DATA_HOME": os.getcwd()}
    assert run(ROOT / "scripts/run", "distance", input="123456708", env=alone).stdout == "1\n"
    assert Path("tilebase/tilebase.db").exists()
