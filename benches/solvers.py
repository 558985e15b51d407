#!/usr/bin/env python3
"""Times the solvers beside M4RI, FLINT, PARI/GP and SymPy on the same inputs, and checks that the answers agree.

Usage: solvers.py [peers] [rationals] [large] [layouts] [presses] [operations] [powers] [census] [loops] [small] [long]
Without names it runs all but `long`. It needs cc, libm4ri-dev, pari-gp, python-flint and sympy.
"""

from __future__ import annotations

import itertools
import json
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from array import array
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

import peers
from peers import rationals


@cache
def program(name: str) -> str:
    """Builds the probe and puz itself, and gives the path of one."""
    build = (
        "cargo build --release --features internals --bench probe --bin puz --message-format json-render-diagnostics"
    )
    messages = map(json.loads, subprocess.check_output(build.split(), cwd=Path(__file__).parent).splitlines())
    return str(
        next(found["executable"] for found in messages if found.get("executable") and found["target"]["name"] == name)
    )


def on_threads(threads: int) -> dict[str, str]:
    """The environment that keeps puz to so many threads. With 0 it uses every core."""
    return os.environ | {"RAYON_NUM_THREADS": str(threads)}


def probe(threads: int = 0, **job: object) -> dict[str, Any]:
    return dict(json.loads(subprocess.check_output([program("probe"), json.dumps(job)], env=on_threads(threads))))


def run(notebook: str, effort: int = 1, threads: int = 0) -> tuple[float, dict[str, Any]]:
    """The seconds that `puz run` takes, and its last result."""
    command = [program("puz"), "run", "--json", "--effort", str(effort), "-"]
    start = time.perf_counter()
    output = subprocess.check_output(command, input=notebook, text=True, env=on_threads(threads))
    return time.perf_counter() - start, json.loads(output)["files"][0]["results"][-1]


def duration(seconds: float) -> str:
    return f"{seconds:.3g} s" if seconds >= 1 else f"{seconds * 1000:.3g} ms"


def effect(presses: array[int], m: int, side: int) -> array[int]:
    change = array("I", [0] * (side * side))
    for cell, move in peers.cross(side):
        change[cell] = (change[cell] + presses[move]) % m
    return change


def beside_peers() -> None:
    """The peers use one thread, and so does puz."""
    for job, m, side, name, peer in (
        ("rref", 2, 8000, "M4RI", peers.m4ri),
        ("rref", 3, 2000, "FLINT", peers.with_flint),
        ("rref", 65521, 2000, "FLINT", peers.with_flint),
        ("solve", 2, 150, "M4RI", peers.m4ri),
        ("solve", 3, 40, "FLINT", peers.with_flint),
        ("solve", 6, 40, "PARI/GP", peers.pari),
    ):
        entries = array("I", (word % m for word in array("I", random.Random(1).randbytes(4 * side * side))))
        if job == "solve":
            entries = effect(entries, m, side)
        else:
            # Ten repeated rows leave free columns, so that agreeing means more than finding the identity.
            entries[-10 * side :] = entries[: 10 * side]
        with tempfile.NamedTemporaryFile() as file:
            Path(file.name).write_bytes(entries.tobytes())
            seconds = probe(threads=1, job=job, m=m, side=side, file=file.name)["seconds"]
            ours = array("I", Path(file.name).read_bytes())
        peer_seconds, theirs = peer(job, m, side, entries)
        assert effect(ours, m, side) == effect(theirs, m, side) == entries if job == "solve" else ours == theirs
        print(
            f"{job} {side}x{side} mod {m}: {duration(seconds)}, {name} {duration(peer_seconds)}, {peer_seconds / seconds:,.1f} times faster"
        )


def over_rationals() -> None:
    dice = random.Random(1)
    # The reduced form of a square matrix is the identity, so the wider one is the harder test.
    for job, cols in (("rref", 60), ("det", 60), ("rref", 61), ("inverse", 60)):
        rows = [[dice.randint(-99, 99) for _ in range(cols)] for _ in range(60)]
        found = probe(threads=1, job="exact", what=job, rows=rows)
        line = f"{job} 60x{cols} over Q: {duration(found['seconds'])}"
        for name, peer in (("SymPy", rationals.with_sympy), ("FLINT", rationals.with_flint)):
            seconds, entries = peer(job, rows)
            assert entries == found["entries"]
            line += f"; {name} {duration(seconds)}, {seconds / found['seconds']:,.2f} times as long"
        print(line)
    found = probe(job="careful", rows=[[[dice.randint(-9, 9) for _ in range(8)] for _ in range(6)] for _ in range(200)])
    print(f"reduce 6x8 over Q, worst of 200: {duration(found['seconds'])}")


def large_boards() -> None:
    for side, torus in ((10000, False), (10000, True), (9999, False), (9999, True)):
        large, small = (
            probe(job="large", m=2, side=length, torus=torus, moves="cross") for length in (side, side // 10)
        )
        print(
            f"{side}x{side} {'torus' if torus else 'flat'}, nullity {large['nullity']}: {duration(large['seconds'])},"
            f" {large['seconds'] / large['effect']:.1f} effects, {large['seconds'] / small['seconds']:.0f} times a tenth of the side,"
            f" {large['megabytes']} MB"
        )
    for moves, m, torus in (
        ("knight", 2, False),
        ("square", 2, True),
        ("cross", 4, False),
        ("knight", 3, True),
        ("square", 65521, False),
    ):
        found = probe(job="large", m=m, side=300, torus=torus, moves=moves)
        print(
            f"300x300 {'torus' if torus else 'flat'} {moves} mod {m}: {duration(found['seconds'])}, {found['megabytes']} MB"
        )


def layouts() -> None:
    for kind, side in (("holes", 200), ("hexagon", 100), ("cube", 80)):
        large, small = (probe(job="layout", kind=kind, side=length) for length in (side, side // 2))
        print(
            f"{kind}, side {side}, {large['cells']:,} cells: {duration(large['seconds'])},"
            f" {large['seconds'] / small['seconds']:.1f} times half the side, {large['megabytes']} MB"
        )
    for kind, side, m in (("hexagon", 4, 6), ("cube", 3, 2)):
        found = probe(job="hover", kind=kind, side=side, m=m)
        print(f"fewest presses, {found['cells']}-cell {kind} mod {m}, worst of 100: {duration(found['seconds'])}")


def search(side: int, is_random: bool, effort: int = 1) -> bool:
    """Reports one search for the fewest presses, and says whether it was a proof."""
    found = probe(job="search", side=side, random=is_random, effort=effort)
    is_proven = bool(found["count"] == found["at_least"])
    bound = "proven" if is_proven else f"at least {found['at_least']}"
    print(
        f"{side}x{side} {'random' if is_random else 'all on'} at effort {effort}: {found['count']} presses, {bound},"
        f" {duration(found['seconds'])}, {found['megabytes']} MB"
    )
    return is_proven


def fewest_presses() -> None:
    found = probe(job="fewest", side=39)
    assert found["optimal"]
    print(
        f"39x39, proven: {duration(found['seconds'])}, Gray-code walk {duration(found['walk'])}, {found['walk'] / found['seconds']:.0f} times faster"
    )
    for side in (39, 61, 65):
        print(f"{side}x{side}, worst proof of 100 random boards: {duration(probe(job='proofs', side=side)['seconds'])}")
    for side in (39, 61, 65, 79, 95):
        assert search(side, is_random=False)
    search(123, is_random=False)
    for side in (79, 95, 123):
        search(side, is_random=True)
    assert search(79, is_random=True, effort=10)
    for side in (79, 123):
        together, alone = (run(f"mod 2\nsolve ones({side}, {side})", threads=threads)[1] for threads in (0, 1))
        assert together == alone
        print(f"{side}x{side} all on: the same on one thread")
    # `fewest` is an error without a proof, and an error would end the script.
    seconds, _ = run("mod 2\n" + "".join(f"show fewest(ones({side}, {side}))\n" for side in range(1, 123)))
    print(f"every all-on board up to 122x122, proven: {duration(seconds)}")


def fewest_operations() -> None:
    small = [(m, rows, sweep, 1000) for m, rows in ((3, 4), (2, 5), (5, 3)) for sweep in (False, True)]
    for m, rows, sweep, count in (*small, (2, 6, False, 50), (3, 5, False, 50)):
        found = probe(job="operations", m=m, rows=rows, sweep=sweep, count=count)
        print(
            f"{rows} rows mod {m}{', swap add' if sweep else ''}: {found['proven']} of {count} settled, worst {duration(found['seconds'])}"
        )
    seconds, result = run("mod 2\nrowops add\nreduce shift(identity(6), 0, 1)", effort=2)
    assert result["optimal"]
    print(f"the 6-cycle at effort 2: {result['count']} additions, proven, {duration(seconds)}")


def powers() -> None:
    print(f"effect(p, 10^18), 2047x2047 torus: {duration(probe(job='effect', side=2047, times=10**18)['seconds'])}")
    print(f"survey 200x200: {duration(probe(job='survey', side=200)['seconds'])}")


def census() -> None:
    def report(name: str, found: dict[str, Any]) -> None:
        print(f"{name}: diameter {found['diameter']}, {duration(found['seconds'])}, {found['megabytes']} MB")

    report("census of 5x5", probe(job="census", side=5))
    # Ten spare moves make too many quiet patterns to count by classes, so these are searched.
    for m, cells in ((2, 22), (2, 26), (2, 30), (3, 15), (3, 19)):
        found = probe(job="table", m=m, cells=cells, moves=cells + 10)
        each = 1e9 * found["seconds"] / found["boards"]
        report(f"census of {found['boards']:,} boards mod {m}, {each:.0f} ns each", found)
    for side in (1001, 9521):
        report(f"hardest board of {side}x{side}, nullity 2", probe(job="hardest", side=side))


def loops() -> None:
    """Tapping twice clears every board of the 4x4 torus: the same loop in puz and in plain Python."""
    steps = ((0, 0), (0, 1), (0, 3), (1, 0), (3, 0))
    near = [[(row + down) % 4 * 4 + (col + right) % 4 for down, right in steps] for row in range(4) for col in range(4)]

    def tap(board: Sequence[int]) -> list[int]:
        return [(board[cell] - sum(board[other] for other in near[cell])) % 2 for cell in range(16)]

    def in_python() -> float:
        start = time.perf_counter()
        assert all(not any(tap(tap(board))) for board in itertools.product((0, 1), repeat=16))
        return time.perf_counter() - start

    def in_puz() -> float:
        seconds, result = run("mod 2\nsize 4x4 torus\ncheck all(tap(tap(b)) == 0 for b in boards)")
        assert result["holds"]
        return seconds

    ours, theirs = map(min, zip(*((in_puz(), in_python()) for _ in range(5)), strict=True))
    print(f"tap(tap(b)) on 65,536 boards: {duration(ours)}, Python {duration(theirs)}, {theirs / ours:.1f} times")


def small_board() -> None:
    def once(*arguments: str) -> float:
        start = time.perf_counter()
        subprocess.run([program("puz"), *arguments], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True)
        return time.perf_counter() - start

    with tempfile.NamedTemporaryFile() as file:
        Path(file.name).write_text("mod 2\nsize 5x5\nsolve ones\n")
        pairs = [(once("run", file.name), once("--version")) for _ in range(300)]
    solving, idle = map(statistics.median, zip(*pairs, strict=True))
    print(f"puz run on 5x5: {duration(solving)}, {solving / idle:.2f} times puz --version")


def long_search() -> None:
    assert search(123, is_random=False, effort=1000)


USUAL = {
    "peers": beside_peers,
    "rationals": over_rationals,
    "large": large_boards,
    "layouts": layouts,
    "presses": fewest_presses,
    "operations": fewest_operations,
    "powers": powers,
    "census": census,
    "loops": loops,
    "small": small_board,
}

if __name__ == "__main__":
    benchmarks = USUAL | {"long": long_search}
    if not set(sys.argv[1:]) <= benchmarks.keys():
        sys.exit(__doc__)
    for chosen in sys.argv[1:] or USUAL:
        benchmarks[chosen]()
