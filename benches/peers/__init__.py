"""M4RI, FLINT and PARI/GP, each doing a job of benches/probe.rs. Each gives its seconds and its answer."""

from __future__ import annotations

import subprocess
import tempfile
import time
from array import array
from collections.abc import Iterator
from pathlib import Path

import flint

Timed = tuple[float, "array[int]"]


def cross(side: int) -> Iterator[tuple[int, int]]:
    """Each cell of a flat board, with each move that changes it."""
    for cell in range(side * side):
        row, col = divmod(cell, side)
        for down, right in ((0, 0), (-1, 0), (1, 0), (0, -1), (0, 1)):
            if 0 <= row + down < side and 0 <= col + right < side:
                yield cell, cell + down * side + right


def m4ri(job: str, m: int, side: int, entries: array[int]) -> Timed:
    assert m == 2
    with tempfile.TemporaryDirectory() as folder:
        program, file = Path(folder, "m4ri"), Path(folder, "grid")
        subprocess.run(["cc", "-O2", Path(__file__).with_name("m4ri.c"), "-lm4ri", "-lm", "-o", program], check=True)
        file.write_bytes(entries.tobytes())
        seconds = float(subprocess.check_output([program, job, str(side), file]))
        return seconds, array("I", file.read_bytes())


def with_flint(job: str, m: int, side: int, entries: array[int]) -> Timed:
    area = side * side
    if job == "rref":
        matrix = flint.nmod_mat(side, side, entries.tolist(), m)
    else:
        matrix = flint.nmod_mat(area, area + 1, m)
        for cell, move in cross(side):
            matrix[cell, move] = 1
            matrix[cell, area] = entries[cell]
    times = []
    for _ in range(3):
        start = time.perf_counter()
        reduced, rank = matrix.rref()
        times.append(time.perf_counter() - start)
    if job == "rref":
        return min(times), array("I", map(int, reduced.entries()))
    presses, pivot = array("I", [0] * area), 0
    for row in range(rank):
        while int(reduced[row, pivot]) == 0:
            pivot += 1
        presses[pivot] = int(reduced[row, area])
    return min(times), presses


def pari(job: str, m: int, side: int, entries: array[int]) -> Timed:
    assert job == "solve"
    ones = "".join(f"A[{cell + 1},{move + 1}]=1;" for cell, move in cross(side))
    script = f"""A=matrix({side * side},{side * side});{ones}b={entries.tolist()}~;
start=getwalltime();x=matsolvemod(A,{m},b);print(getwalltime()-start);for(i=1,#x,print(x[i]%{m}))
"""
    milliseconds, *presses = subprocess.check_output(["gp", "-q", "-s", "2G"], input=script, text=True).split()
    return int(milliseconds) / 1000, array("I", map(int, presses))
