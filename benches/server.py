#!/usr/bin/env python3
"""Times `puz lsp` as an editor meets it, over standard input and output.

    python3 benches/server.py target/release/puz

Each time runs from writing a message to having read and decoded its answer. Processor time
is read from /proc, so the last table needs Linux.
"""

import argparse
import json
import os
import random
import statistics
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

Message = dict[str, Any]

URI = "file:///benchmark.puz"
SETTINGS = ["mod 3", "size 5x5"]
LINES_PER_EXERCISE = 25
# Where the press and the row operation are among an exercise's lines.
PRESS_LINE = 11
OPERATION_LINE = 17
# A search for its shortest reduction outlasts the benchmark at this effort.
LONG_SEARCH = (
    "mod 7\nreduce [3 1 4 1 5 2 6; 2 6 5 3 5 1 4; 1 2 3 2 6 4 3; 3 1 3 2 6 5 1;"
    " 5 1 2 1 4 1 6; 6 1 6 3 2 5 4; 4 5 1 2 3 6 6]\n"
)
EFFORT = 100_000
# Plain arithmetic that is slow, with no search in it.
LARGE_GRIDS = "> Prose\nmod 3\nlet a = ones(3000, 3000)\n" + 8 * "check rotate(a) == mirror(a)\n"
KEYS_TYPED = 20
# A server has stopped when its processor time stands still for this many seconds.
IDLE_SECONDS = 0.5


def exercise(number: int, rng: random.Random) -> list[str]:
    """Each has grids of its own. One in ten has wrong work, so there are diagnostics to send."""
    presses = rng.sample(range(25), 4)

    def entry(row: int, col: int) -> int:
        near = (abs(press // 5 - row) + abs(press % 5 - col) <= 1 for press in presses)
        return -sum(near) % 3

    rows = ["  " + " ".join(str(entry(row, col)) for col in range(5)) for row in range(5)]
    written = [press + 1 for press in presses[: 3 if number % 10 == 0 else 4]]
    free = [rng.randrange(3) for _ in range(2)]
    lines = [
        f"> ## Part {number}",
        "> Switch every light off, then reduce the matrix.",
        f"exercise {number}",
        f"board b{number} = [",
        *rows,
        "]",
        f"solve b{number} {{",
        f"  press {written[0]}",
        "  press " + " ".join(map(str, written[1:])),
        "}",
        "",
        f"matrix M{number} = [0 2 {free[0]}; 1 1 {free[1]}]",
        f"reduce M{number} {{",
        "  R1 <-> R2",
        "  R2 *= 2",
        "  R1 -= R2",
        "}",
        f"check solvable(b{number}) and rank(M{number}) == 2",
        f"show rows(M{number})",
        "=> 2",
        "",
    ]
    assert len(lines) == LINES_PER_EXERCISE
    return lines


class Editor:
    """Has one notebook open in a server."""

    def __init__(self, server: "subprocess.Popen[bytes]", lines: int) -> None:
        assert server.stdin is not None and server.stdout is not None
        self.pid, self.input, self.output = server.pid, server.stdin, server.stdout
        self.rng = random.Random(1987)
        self.exercises = lines // LINES_PER_EXERCISE
        self.version = 0
        self.last_id = 0
        capabilities = {"textDocument": {"hover": {"contentFormat": ["markdown"]}}}
        options = {"effort": EFFORT}
        self.request("initialize", {"capabilities": capabilities, "initializationOptions": options})
        self.write({"method": "initialized", "params": {}})
        parts = [line for n in range(self.exercises) for line in exercise(n + 1, self.rng)]
        self.text = "\n".join([*SETTINGS, *parts, ""])
        self.open(self.text)
        self.wait_for_jobs()

    def open(self, text: str) -> None:
        self.version += 1
        item = {"uri": URI, "languageId": "puz", "version": self.version, "text": text}
        self.write({"method": "textDocument/didOpen", "params": {"textDocument": item}})

    def wait_for_jobs(self) -> None:
        command = {"command": "puz.writeResults", "arguments": [URI]}
        self.request("workspace/executeCommand", command)

    def write(self, message: Message) -> None:
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self.input.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.input.flush()

    def read_until(self, is_wanted: Callable[[Message], bool]) -> Message:
        while True:
            length = int(self.output.readline().split(b":")[1])
            self.output.readline()
            message: Message = json.loads(self.output.read(length))
            if is_wanted(message):
                return message

    def request(self, method: str, params: Message) -> Any:
        self.last_id += 1
        self.write({"id": self.last_id, "method": method, "params": params})
        answer = self.read_until(lambda got: "method" not in got and got["id"] == self.last_id)
        return answer["result"]

    def replace(self, line: int, start: int, end: int, text: str) -> None:
        """Edits a line, and waits for the diagnostics."""
        self.version += 1
        ends = {
            "start": {"line": line, "character": start},
            "end": {"line": line, "character": end},
        }
        params = {
            "textDocument": {"uri": URI, "version": self.version},
            "contentChanges": [{"range": ends, "text": text}],
        }
        self.write({"method": "textDocument/didChange", "params": params})
        self.read_until(lambda got: got.get("params", {}).get("version") == self.version)

    def line(self, within_exercise: int) -> int:
        start = len(SETTINGS) + self.rng.randrange(self.exercises) * LINES_PER_EXERCISE
        return start + within_exercise

    def edit(self) -> None:
        """Changes a letter of prose, a cell of a board or a factor, and so a search's inputs."""
        line, column, choices = self.rng.choice([(1, 2, "Ss"), (4, 2, "012"), (18, 8, "12")])
        self.replace(self.line(line), column, column + 1, self.rng.choice(choices))

    def hover_at(self, line: int, column: int) -> str:
        position = {"line": line, "character": column}
        params = {"textDocument": {"uri": URI}, "position": position}
        return str(self.request("textDocument/hover", params)["contents"]["value"])

    def hover(self) -> None:
        line, column = self.rng.choice([(PRESS_LINE, 8), (OPERATION_LINE, 2), (3, 6), (21, 6)])
        self.hover_at(self.line(line), column)

    def hover_during_search(self, count: int) -> float:
        end = len(SETTINGS) + self.exercises * LINES_PER_EXERCISE
        self.replace(end, 0, 0, LONG_SEARCH)
        result = percentile_95(self.hover, count)
        assert "Still searching" in self.hover_at(end + 1, 0)
        return result

    def processor_seconds(self) -> float:
        fields = Path(f"/proc/{self.pid}/stat").read_text().rpartition(")")[2].split()
        user, system = fields[11:13]
        return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")

    def wait_until_idle(self) -> float:
        """Gives the milliseconds until the server's processor time stopped growing."""
        start = last_growth = time.perf_counter()
        used = self.processor_seconds()
        while time.perf_counter() - last_growth < IDLE_SECONDS:
            time.sleep(0.002)
            if (now := self.processor_seconds()) > used:
                used, last_growth = now, time.perf_counter()
        return 1000 * (last_growth - start)

    def key_in_prose(self) -> tuple[float, float]:
        """Gives the mean milliseconds of a key: until the diagnostics, and of processor time."""
        self.open(LARGE_GRIDS)
        self.wait_for_jobs()
        self.wait_until_idle()
        start, used = time.perf_counter(), self.processor_seconds()
        for _ in range(KEYS_TYPED):
            self.replace(0, 2, 2, "x")
        elapsed = time.perf_counter() - start
        self.wait_until_idle()
        return 1000 * elapsed / KEYS_TYPED, 1000 * (self.processor_seconds() - used) / KEYS_TYPED

    def close_while_working(self) -> float:
        """Gives the milliseconds for which the server works on after the file is closed."""
        used, deadline = self.processor_seconds(), time.perf_counter() + 10
        self.open(LARGE_GRIDS)
        while self.processor_seconds() < used + 0.03:
            assert time.perf_counter() < deadline, "the notebook gave the server no work"
            time.sleep(0.002)
        self.write({"method": "textDocument/didClose", "params": {"textDocument": {"uri": URI}}})
        return self.wait_until_idle()

    def megabytes(self) -> float:
        return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(self.pid)])) / 1024


@contextmanager
def editor(binary: str, lines: int) -> Iterator[Editor]:
    with subprocess.Popen([binary, "lsp"], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server:
        yield Editor(server, lines)


def percentile_95(run: Callable[[], None], count: int) -> float:
    """In milliseconds."""
    times = []
    for _ in range(count):
        start = time.perf_counter()
        run()
        times.append(1000 * (time.perf_counter() - start))
    return statistics.quantiles(times, n=20)[-1]


def main() -> None:
    parser = argparse.ArgumentParser(description="Times `puz lsp` over standard input and output.")
    parser.add_argument("binary", help="the path of puz")
    parser.add_argument("--samples", type=int, default=500, help="timings for each figure")
    parser.add_argument("--edits", type=int, default=10_000, help="edits for the memory figures")
    arguments = parser.parse_args()

    print(f"{'95th percentile, ms':22}{'edit':>10}{'hover':>10}{'hover, searching':>20}")
    rows = []
    for lines in (1_000, 10_000):
        with editor(arguments.binary, lines) as opened:
            edit = percentile_95(opened.edit, arguments.samples)
            hover = percentile_95(opened.hover, arguments.samples)
            rows.append((edit, hover, opened.hover_during_search(arguments.samples)))
        print(f"{f'{lines:,} lines':22}{edit:10.2f}{hover:10.2f}{rows[-1][2]:20.2f}")
    ratios = [large / small for small, large in zip(*rows, strict=True)]
    print(f"{'ratio':22}{ratios[0]:10.1f}{ratios[1]:10.1f}{ratios[2]:20.1f}")

    print("\nresident memory at 1,000 lines")
    with editor(arguments.binary, 1_000) as opened:
        for done in range(1, arguments.edits + 1):
            opened.edit()
            if done % max(1, arguments.edits // 5) == 0:
                print(f"{f'after {done:,} edits':22}{opened.megabytes():10.1f} MB")

    with editor(arguments.binary, 0) as opened:
        key, processor = opened.key_in_prose()
        stop = statistics.median(opened.close_while_working() for _ in range(5))
    print(f"\n{'ms':22}{'key in prose':>14}{'its CPU time':>14}{'work after closing':>20}")
    print(f"{'ones(3000, 3000)':22}{key:14.2f}{processor:14.2f}{stop:20.0f}")


if __name__ == "__main__":
    main()
