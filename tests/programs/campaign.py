"""Thousands of random bit flips and kills. scripts/campaign runs them, and CI does not."""

import os
import random
import time
from collections import Counter
from pathlib import Path

import pytest
from damage import DB, PAGE, check_repairs_of_the_schema, flip, settled_bytes
from harness import build, sql, start

SEED = int(os.environ.get("TILEBASE_SEED", "0"))


def somewhere(chance, size):
    """Half are anywhere. The others are at the ends of pages, where SQLite keeps its structure."""
    if chance.random() < 0.5:
        return chance.randrange(size)
    page = chance.choice([0, chance.randrange(8), chance.randrange(size // PAGE)])
    near_start = chance.randrange(130)
    near_end = PAGE - 1 - chance.randrange(1000 if page == 0 else 100)
    return page * PAGE + chance.choice([near_start, near_end])


@pytest.mark.parametrize(
    "kind, trials, repair_every",
    [
        ("rows", 800, 4),
        ("chunks", 1000, 1),
        ("patterns", 200, 25),
        ("described", 300, 10),
        ("released", 500, 1),
    ],
)
def test_flipped_bits(subject_of, kind, trials, repair_every):
    subject = subject_of(kind)
    chance = random.Random(SEED + trials)
    verdicts = Counter()
    for trial in range(trials):
        place = somewhere(chance, os.path.getsize(DB)), chance.randrange(8)
        flip(*place)
        subject.check_answers()
        verdict = subject.verdict()
        verdicts[verdict] += 1
        if verdict == "damaged" and trial % repair_every == 0:
            subject.check_repair()
            verdicts["repaired"] += 1
            subject.restore()
        else:
            flip(*place)
    print(kind, dict(verdicts))
    # The released file is small, and most of its pages are nearly empty.
    assert verdicts["damaged"] > trials / (5 if kind == "released" else 2)


def test_every_byte_of_a_description(subject_of):
    subject = subject_of("described")
    [(description,)] = sql(DB, "SELECT data FROM chunks WHERE number = -1")
    first = Path(DB).read_bytes().index(description)
    chance = random.Random(SEED + 2)
    for byte in range(first, first + len(description)):
        place = byte, chance.randrange(8)
        flip(*place)
        subject.check_answers()
        assert subject.verdict() == "damaged"
        if byte % 20 == 0:
            subject.check_repair()
            subject.restore()
        else:
            flip(*place)


def test_every_byte_of_the_schema():
    check_repairs_of_the_schema(1, random.Random(SEED + 1))


@pytest.mark.parametrize("journal", ["delete", "wal"])
def test_kills_at_random_instants(journal):
    kills = 200
    addition = ["--db", DB, "--size", "3x3"]
    build("--db", DB, "--size", "2x3")
    sql(DB, "CREATE TABLE notes AS SELECT 'mine'")
    sql(DB, f"PRAGMA journal_mode = {journal}")
    old = Path(DB).read_bytes()
    began = time.monotonic()
    build(*addition)
    duration = time.monotonic() - began
    new = Path(DB).read_bytes()
    instants = random.Random(SEED + 1)
    counts = Counter()
    for _ in range(kills):
        Path(DB).write_bytes(old)
        with start("tilebase-build", *addition) as builder:
            time.sleep(instants.uniform(0, 1.2 * duration))
            builder.kill()
        journals = [Path(f"{DB}-journal"), Path(f"{DB}-wal")]
        counts["left a journal"] += any(file.exists() and file.stat().st_size for file in journals)
        counts[["old", "new"][[old, new].index(settled_bytes())]] += 1
        build("--db", DB, "--size", "2x2")
        assert os.listdir() == [DB]
    print(journal, dict(counts))
    assert counts["left a journal"] > 0
