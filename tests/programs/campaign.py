"""Thousands of random bit flips and kills. scripts/campaign runs them, and CI does not."""

import os
import random
import time
from collections import Counter
from pathlib import Path

import pytest
from damage import DB, PAGE, check_repairs_of_the_schema, flip
from harness import build, start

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
    "kind, trials, repair_every", [("rows", 800, 4), ("chunks", 1000, 1), ("patterns", 200, 25)]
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
    assert verdicts["damaged"] > trials / 2


def test_every_byte_of_the_schema():
    check_repairs_of_the_schema(1, random.Random(SEED + 1))


def test_kills_at_random_instants():
    kills = 200
    build("--db", DB, "--size", "2x3")
    old = Path(DB).read_bytes()
    began = time.monotonic()
    build("--db", DB, "--size", "3x3")
    duration = time.monotonic() - began
    new = Path(DB).read_bytes()
    instants = random.Random(SEED + 1)
    inside = 0
    for _ in range(kills):
        Path(DB).write_bytes(old)
        with start("tilebase-build", "--db", DB, "--size", "3x3") as builder:
            time.sleep(instants.uniform(0, 1.2 * duration))
            builder.kill()
        assert Path(DB).read_bytes() in (old, new)
        inside += len(os.listdir()) - 1
        build("--db", DB, "--size", "2x3")
        assert os.listdir() == [DB]
    print(f"{inside} of {kills} kills fell inside a build")
    assert inside > 0
