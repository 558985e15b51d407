#!/usr/bin/env python3
"""Times `puz handout` and `puz grade` on classes whose students each have 20 random exercises.

Usage: grading.py PUZ [STUDENTS ...]
PUZ is the path of a release build. The classes have 1,000 and 10,000 students unless told otherwise.
Every third student gets one exercise wrong, and every mark is checked.
"""

from __future__ import annotations

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

RUNS = 3
EXERCISES = [
    "mod 2\nsize 5x5\nboard b = random_solvable\nsolve b optimal",
    "mod 3\nsize 3x3\nboard b = random_board\nsolve b justify",
    "mod 5\nmatrix M = random_matrix(3, 4, 3)\nreduce M justify",
    "mod 7\nmatrix M = random_matrix(3, 3)\nfind det(M)",
    "mod 2\nsize 3x3\nsecret board p = random_board\nboard b = effect(p)\nfind p",
] * 4


def timed(command: list[str], folder: Path) -> tuple[float, float, bytes]:
    """The seconds on the clock, the seconds of CPU, and the output."""
    before, start = os.times(), time.perf_counter()
    output = subprocess.run(command, cwd=folder, check=True, stdout=subprocess.PIPE).stdout
    seconds, after = time.perf_counter() - start, os.times()
    cpu = after.children_user + after.children_system - before.children_user - before.children_system
    return seconds, cpu, output


def measure(puz: str, count: int, folder: Path) -> str:
    students = [f"s{number:05}" for number in range(count)]
    exercises = "".join(f"exercise {number}\n> A question.\n{body}\n\n" for number, body in enumerate(EXERCISES, 1))
    (folder / "master.puz").write_text(f'assignment "bench"\nseed 1\n\n{exercises}')
    (folder / "roster.txt").write_text("\n".join(students))
    handout, _, _ = timed([puz, "handout", "master.puz", "--roster", "roster.txt", "--key", "-o", "in"], folder)
    for student in students[::3]:
        path = folder / "in" / f"{student}.puz"
        path.write_text(path.read_text().replace("optimal {\n", "optimal {\n  press 1\n", 1))

    runs = [timed([puz, "grade", "master.puz", "in", "--roster", "roster.txt", "--json"], folder) for _ in range(RUNS)]
    marks = [(paper["points"], paper["flags"]) for paper in json.loads(runs[0][2])["students"]]
    if marks != [(len(EXERCISES) - (number % 3 == 0), []) for number in range(count)]:
        sys.exit("the marks are wrong")
    seconds, cpu = statistics.median(run[0] for run in runs), statistics.median(run[1] for run in runs)
    return f"| {count:,} | {handout:.2f} s | {seconds:.2f} s | {cpu:.2f} s |"


def main() -> None:
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    puz = str(Path(sys.argv[1]).resolve())
    print("| Students | `handout --key` | `grade` | CPU time of `grade` |\n|---|---|---|---|")
    for count in map(int, sys.argv[2:] or ["1000", "10000"]):
        with tempfile.TemporaryDirectory() as folder:
            print(measure(puz, count, Path(folder)), flush=True)


if __name__ == "__main__":
    main()
