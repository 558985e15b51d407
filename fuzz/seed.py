#!/usr/bin/env python3
"""Fills fuzz/corpus with small inputs: the paragraphs of the test cases and the samples."""

import random
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SETTINGS = ("mod ", "size ", "moves ")
LONGEST = 1000


def paragraphs(path: Path) -> Iterator[bytes]:
    """Each comes under the settings that were in force above it."""
    settings: dict[str, str] = {}
    for paragraph in path.read_text(encoding="utf-8").split("\n\n"):
        yield "\n".join([*settings.values(), paragraph]).encode()
        for line in paragraph.splitlines():
            if line.startswith(SETTINGS) and not line.endswith(("{", "[")) and "#!" not in line:
                settings[line.split()[0]] = line


def main() -> None:
    choose = random.Random(1).randrange
    paths = sorted(path for folder in ("tests/cases", "samples", "src") for path in (ROOT / folder).rglob("*.puz"))
    texts = [text for path in paths for text in (path.read_bytes(), *paragraphs(path)) if len(text) <= LONGEST]
    for number, text in enumerate(texts):
        cut = choose(len(text) + 1)
        edit = bytes([choose(min(32, text.count(b"\n") + 1)), choose(32), 0])
        for target, content in {
            "parser": b"\xff".join([text[:cut], b"", text[cut:], b"["]),
            "formatter": text,
            "evaluator": text,
            "grader": text,
            "server": b"\xff".join([text, edit]),
        }.items():
            folder = ROOT / "fuzz" / "corpus" / target
            folder.mkdir(parents=True, exist_ok=True)
            (folder / f"seed-{number}").write_bytes(content)


if __name__ == "__main__":
    main()
