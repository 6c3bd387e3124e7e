"""Runs the examples of the docs and of --help, and compares what they print."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from harness import BUILD, HAS_CLIENTS, ROOT, run, tilebase

PAGES = [ROOT / "README.md", ROOT / "db/README.md", *sorted(ROOT.glob("docs/*.md"))]


@pytest.fixture(autouse=True)
def workspace(own_folder, default_db, monkeypatch):
    shutil.copytree(ROOT / "docs/examples", ".", dirs_exist_ok=True)
    shutil.copytree(ROOT / "db", "db")
    os.symlink(BUILD, "build")
    os.symlink(ROOT / "docs", "docs")
    for name, solver in [("01", "distance"), ("02", "search --algorithm greedy --format json | grep --line-buffered -o moves.:[^,]*"), ("03", "solv")]:
        os.makedirs(f"submissions/{name}")
        Path(f"submissions/{name}/solver.py").write_text(f"import os\nos.execlp('sh', 'sh', '-c', 'exec tilebase {solver}')")
    os.mkdir("tilebase")
    shutil.copy(default_db, "tilebase")
    monkeypatch.setenv("XDG_DATA_HOME", os.getcwd())


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```$", page.read_text(), re.MULTILINE | re.DOTALL)


def steady(text):
    """Without times and the spacing that they shift."""
    text = re.sub(r"\b[\d.]+ ?(us|ms|s)\b", "TIME", text)
    return re.sub(r" +", " ", text).strip("\n")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_console_examples(page):
    """A line of three dots stands for any lines."""
    for block in blocks(page, "console"):
        if not HAS_CLIENTS and (page.name in ("python.md", "research.md") or ".load" in block):
            continue
        for command, expected in re.findall(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", block, re.MULTILINE):
            printed = subprocess.run(["bash", "-c", command.replace("scripts/run", "tilebase")], text=True,
                                     stdout=subprocess.PIPE, stderr=subprocess.STDOUT, check=False).stdout
            pattern = ".*".join(re.escape(part.strip("\n")) for part in re.split(r"^ ?\.\.\.$", steady(expected), flags=re.MULTILINE))
            assert re.fullmatch(pattern, steady(printed), re.DOTALL), f"$ {command}\n{printed}"
    for picture in Path().glob("*.svg"):
        assert picture.read_text() == (ROOT / "docs" / picture.name).read_text()


def test_code_in_the_docs_is_from_the_examples():
    examples = "".join(file.read_text() for file in (ROOT / "docs/examples").iterdir() if file.is_file())
    examples += "".join(file.read_text() for file in (ROOT / "docs/examples").rglob("*.toml"))
    shown = [block for page in PAGES for block in blocks(page, "(?:cpp|python|cmake|js|toml)")]
    assert shown and all(block in examples for block in shown)


def test_links_lead_to_files():
    links = [page.parent / link for page in PAGES for link in re.findall(r"\]\(([^)#:]+)[#)]", page.read_text())]
    assert links and [link for link in links if not link.exists()] == []


def test_links_lead_to_headings():
    def anchors(page):
        headings = re.findall(r"^#+ (.*)$", page.read_text(), re.MULTILINE)
        return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]

    links = [(page.parent / (file or page.name), anchor) for page in PAGES
             for file, anchor in re.findall(r"\]\(([^)#:]*)#([^)]+)\)", page.read_text())]
    assert links and [(page, anchor) for page, anchor in links if anchor not in anchors(page)] == []


def test_the_manual_names_every_command_and_the_readme_every_page():
    for command in re.findall(r"^  ([a-z-]+)  ", tilebase("--help").stdout, re.MULTILINE):
        assert f"`{command}`" in (ROOT / "docs/commands.md").read_text(), command
    for page in PAGES[1:]:
        assert f"]({page.relative_to(ROOT)})" in PAGES[0].read_text(), page


def examples_in(page, heading):
    table = (ROOT / page).read_text().split(f"| {heading} | Example |")[1].split("\n\n")[0]
    return re.findall(r"`(.+)` \|$", table, re.MULTILINE)


def test_each_form_in_the_table_reads_as_its_board():
    rows = examples_in("docs/boards.md", "Form")
    assert len(rows) > 10
    for text in rows:
        assert tilebase("distance", input=text.replace("⏎", "\n").replace("\\|", "|")).stdout == "1\n", text


def test_each_form_of_answer_in_the_table_is_optimal():
    rows = examples_in("docs/grading.md", "Form")
    remarks = examples_in("docs/grading.md", "These are not claims")
    assert len(rows) > 10 and len(remarks) > 3
    for text in rows + [remark + "⏎RD" for remark in remarks]:
        assert "optimal: 2 moves" in tilebase("grade", "123405786", "--answer-file", "-", input=text.replace("⏎", "\n")).stdout, text


@pytest.mark.slow
def test_the_examples_of_help():
    Path("boards.txt").write_text("283104765\n")
    Path("solver.py").write_text("import os, sys\nos.execvp('tilebase', ['tilebase', 'distance', sys.argv[1]])")
    shutil.copy("tilebase/tilebase.db", "course.db")
    commands = re.findall(r"^  ([a-z-]+)  ", tilebase("--help").stdout, re.MULTILINE)
    texts = [run("tilebase-build", "--help").stdout, *(tilebase(command, "--help").stdout for command in commands)]
    for text in reversed(texts):
        for example in text.split("Examples:\n")[1].splitlines():
            brief = example.replace("check-solver -- ", "check-solver --count 20 -- ")  # Python starts slowly.
            run("bash", "-c", brief, code=1 if re.search("my_heuristic|answers", example) else 0)
