#!/usr/bin/env python3
"""Checks that cost grows no faster than the job, and that each limit is refused at once.

Usage: scaling.py PATH_TO_PUZ [growth] [limits]
Times are CPU seconds on all threads together. Every run has 4 GiB of address space. Exits with 1 at any miss.
"""

from __future__ import annotations

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

# Runs a command with 4 GiB of address space and a minute of CPU time.
CONFINED = ["sh", "-c", 'ulimit -v 4194304 && ulimit -t 60 && exec "$@"', "sh"]
# Ten times the job, with room for caches and for noise.
WORST_RATIO = 15
REFUSAL_SECONDS = 1

HEAD = 'assignment "hw"\nstudent "ada"\nmod 2\nsize 3x3\n'
TASK = "exercise {}\nsolve [0 1 0; 1 1 1; 0 1 0] {{ {} }}\n"
ONE_TASK = TASK.format(1, "press 5")

# For each thing that grows: the smaller count, and the notebook with that many.
GROWTH: dict[str, tuple[int, Callable[[int], str]]] = {
    "lines": (5_000, lambda n: "".join(f"let a{i} = [1 0; {i} 1] * [1; 1]\n" for i in range(n)) + ONE_TASK),
    "exercises": (1_000, lambda n: "".join(TASK.format(i + 1, "press 5") for i in range(n))),
    "misspelt keywords": (10_000, lambda n: ONE_TASK + "slove [1 1]\n" * n),
    "unclosed brackets": (10_000, lambda n: ONE_TASK + "show (1\n" * n),
    "unknown names": (10_000, lambda n: ONE_TASK + "show nulity\n" * n),
    "presses": (20_000, lambda n: TASK.format(1, "press 5" + " 1" * n)),
    "terms in a line": (20_000, lambda n: ONE_TASK + "show 1" + " + 1" * n),
    "junk in a line": (10_000, lambda n: ONE_TASK + "a [#.; " * n),
}

LIMITS = {
    "file size": ONE_TASK + "#" * (32 << 20),
    "nesting": f"exercise 1\nfind {'(' * 1_000_000}1{')' * 1_000_000} {{ 1 }}\n",
    "grid size": "exercise 1\nfind weight(ones(10001, 10000)) { 1 }\n",
    # Zeros cost nothing to build, so this times the hundred refusals and not the 2 GiB that are allowed.
    "values": "mod 3\n" + "let a = zeros(10000, 10000)\n" * 5 + "let b = ones(10000, 10000)\nlet c = -a\n" * 50 + ONE_TASK,
    "digits written": f"exercise 1\nfind {'7' * 1_000_000} {{ 1 }}\n",
    "digits computed": "exercise 1\nfind 9^9^9 { 1 }\n",
}


@dataclass
class Run:
    seconds: float
    output: str
    crashed: bool


def start(*command: str, folder: str | None = None) -> subprocess.Popen[bytes]:
    pipe = subprocess.PIPE
    return subprocess.Popen([*CONFINED, *command], stdin=pipe, stdout=pipe, stderr=subprocess.STDOUT, cwd=folder)


def finish(process: subprocess.Popen[bytes], output: bytes = b"") -> Run:
    assert process.stdin and process.stdout
    process.stdin.close()
    output += process.stdout.read()
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    return Run(usage.ru_utime + usage.ru_stime, output.decode(errors="replace"), process.returncode not in (0, 1, 2))


def command(arguments: str, puz: str, text: str) -> Run:
    """The notebook is big.puz. Beside it, sound.puz has its exercises and nothing else."""
    with tempfile.TemporaryDirectory() as folder:
        exercises = range(text.count("exercise "))
        Path(folder, "big.puz").write_text(text)
        Path(folder, "sound.puz").write_text(HEAD + "".join(TASK.format(i + 1, "press 5") for i in exercises))
        return finish(start(puz, *arguments.split(), folder=folder))


def server(puz: str, text: str) -> Run:
    """Opens the notebook, and asks for its colours, until there are those and diagnostics."""
    process = start(puz, "lsp")
    assert process.stdin and process.stdout
    requests, answers = process.stdin, process.stdout

    def send(method: str, params: object, **more: int) -> None:
        body = json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **more}).encode()
        requests.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        requests.flush()

    def receive() -> bytes:
        """Empty if the server has died."""
        header = answers.readline()
        if not header.startswith(b"Content-Length"):
            return b""
        answers.readline()
        return answers.read(int(header.split(b":")[1]))

    send("initialize", {"capabilities": {}}, id=1)
    receive()
    send("initialized", {})
    document = {"uri": "untitled:big", "languageId": "puz", "version": 1, "text": text}
    send("textDocument/didOpen", {"textDocument": document})
    send("textDocument/semanticTokens/full", {"textDocument": {"uri": document["uri"]}}, id=2)
    output, awaited = b"", {b"publishDiagnostics", b'"id":2'}
    while awaited and (message := receive()):
        output += message
        awaited = {sign for sign in awaited if sign not in message}
    return finish(process, output)


WAYS: dict[str, Callable[[str, str], Run]] = {
    "check": partial(command, "check big.puz"),
    "master": partial(command, "grade big.puz sound.puz"),
    "submission": partial(command, "grade sound.puz big.puz"),
    "render": partial(command, "render big.puz -o big.html"),
    "server": server,
}


def row(name: str, cells: list[tuple[str, bool]]) -> bool:
    print(f"{name:20}" + "".join(f"{text:>16}{' ' if passed else '!'}" for text, passed in cells), flush=True)
    return all(passed for _, passed in cells)


def growth(puz: str) -> bool:
    row("10 times the", [(way, True) for way in WAYS])
    passed = True
    for name, (count, notebook) in GROWTH.items():
        cells = []
        for way in WAYS.values():
            small, large = (way(puz, HEAD + notebook(size)) for size in (count, 10 * count))
            ratio = large.seconds / small.seconds
            text = "crashed" if large.crashed else f"x{ratio:.1f}, {large.seconds:.2f} s"
            cells.append((text, ratio <= WORST_RATIO and not large.crashed))
        passed &= row(name, cells)
    return passed


def limits(puz: str) -> bool:
    row("beyond the limit on", [(way, True) for way in WAYS])
    passed = True
    for name, notebook in LIMITS.items():
        cells = []
        for way_name, way in WAYS.items():
            run = way(puz, HEAD + notebook)
            # A submission's questions are never worked out, so it need only be marked in time.
            refused = not run.crashed and ("limit-exceeded" in run.output or way_name == "submission")
            text = f"{run.seconds:.2f} s" if refused else "crashed" if run.crashed else "not refused"
            cells.append((text, refused and run.seconds <= REFUSAL_SECONDS))
        passed &= row(name, cells)
    return passed


def main() -> None:
    parts = {"growth": growth, "limits": limits}
    names = sys.argv[2:] or list(parts)
    if len(sys.argv) < 2 or not set(names) <= set(parts):
        sys.exit(__doc__)
    outcomes = [parts[name](str(Path(sys.argv[1]).resolve())) for name in names]
    sys.exit(0 if all(outcomes) else 1)


if __name__ == "__main__":
    main()
