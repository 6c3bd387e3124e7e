"""Flips one bit in each structure of the file. campaign.py flips bits at random instead."""

import pytest
from damage import flip
from sqlite_pages import HEADER, Page

# What `verify` may say of a part, where that is not "damaged".
VERDICTS = {
    **dict.fromkeys(["magic string", "application_id"], {"not ours"}),
    **dict.fromkeys(["change counter", "schema cookie", "last writer"], {"harmless"}),
    "unused space": {"harmless"},
    # No reader uses the free pages. SQLite 3.53 checks their list, and 3.40 passes it.
    **dict.fromkeys(["first free page", "free page count"], {"damaged", "harmless"}),
}

PAGE_PARTS = ["page type", "cell count", "cell pointer"]
INTERIOR = [*PAGE_PARTS, "left child", "right child"]


def aims(kind, tree, level, parts, marks=()):
    return [pytest.param(kind, tree, level, part, marks=marks) for part in parts]


def check_flip(subject, part, place, bit):
    flip(place, bit)
    subject.check_answers()
    verdict = subject.verdict()
    assert verdict in VERDICTS.get(part, {"damaged"})
    if verdict == "damaged":
        subject.check_repair()


@pytest.mark.parametrize("field", HEADER)
def test_a_field_of_the_header(subject_of, field):
    # Bit 0 would turn several fields from 1 to 0, which SQLite reads as their default.
    check_flip(subject_of("small"), field, HEADER[field], bit=1)


@pytest.mark.parametrize(
    "kind, tree, level, part",
    [
        *aims("small", "sqlite_schema", "leaf", [*PAGE_PARTS, "record size", "unused space"]),
        *aims("small", "sqlite_schema", "leaf", [f"column {n}" for n in range(5)]),
        *aims("small", "tables", "leaf", [*PAGE_PARTS, "rowid", "column 1", "column 2"]),
        *aims("small", "sqlite_autoindex_tables_1", "leaf", ["cell count", "column 0", "type 1"]),
        *aims("small", "chunks", "interior", [*INTERIOR, "rowid"]),
        *aims("small", "chunks", "leaf", [*PAGE_PARTS, "record size", "rowid", "unused space"]),
        *aims("small", "chunks", "leaf", ["column 0", "type 1", "column 2", "type 3", "column 3"]),
        *aims("small", "sqlite_autoindex_chunks_1", "leaf", [*PAGE_PARTS, "column 0", "type 1"]),
        *aims("rows", "answers", "leaf", ["column 1"]),
        *aims("rows", "boards", "leaf", ["column 1"]),
        *aims("rows", "boards_by_text", "leaf", ["column 0"]),
        *aims("rows", "answers", "interior", ["left child", "rowid"], pytest.mark.slow),
        *aims("rows", "answers", "leaf", ["cell count", "rowid", "column 2"], pytest.mark.slow),
        *aims("rows", "boards", "interior", ["right child", "rowid"], pytest.mark.slow),
        *aims("rows", "boards", "leaf", ["cell pointer", "rowid"], pytest.mark.slow),
        *aims("rows", "boards_by_text", "interior", ["left child", "column 0"], pytest.mark.slow),
        *aims("rows", "boards_by_text", "leaf", ["cell count", "type 1"], pytest.mark.slow),
        *aims("patterns", "chunks", "leaf", ["column 3"], pytest.mark.slow),
        *aims("patterns", "sqlite_autoindex_chunks_1", "interior", ["column 1"], pytest.mark.slow),
    ],
)
def test_a_part_of_a_page(subject_of, kind, tree, level, part):
    subject = subject_of(kind)
    root = Page.root(subject.sound, tree)
    page = root.first_leaf() if level == "leaf" else root
    assert page.is_leaf == (level == "leaf")
    check_flip(subject, part, page.places()[part], bit=0)
