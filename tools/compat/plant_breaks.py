#!/usr/bin/env python3
"""Shows that the program in tests/compat fails on each kind of break to the public API.

The breaks are planted in a temporary copy of 0.1.0, so later edits to the crates cannot move the
text that they replace.
"""

import json
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from breaks import BREAKS, Break

ROOT = Path(__file__).resolve().parents[2]
RELEASE_COMMIT = "3643ef0"
SOURCES = {"netcode": "netcode/src", "sim": "game/sim/src"}


@dataclass
class Outcome:
    """What `cargo check` made of one library and its part of the program."""

    library_compiles: bool
    program_compiles: bool
    failed_checks: set[str]
    messages: str


def replace_once(path: Path, old: str, new: str) -> None:
    text = path.read_text(encoding="utf-8")
    if text.count(old) != 1:
        sys.exit(f"{path} holds {old!r} {text.count(old)} times, not once.")
    path.write_text(text.replace(old, new), encoding="utf-8")


def copy_release(tree: Path) -> None:
    """Fills `tree` with the release and today's program."""
    archive = subprocess.check_output(["git", "archive", RELEASE_COMMIT], cwd=ROOT)
    # With the archive's old dates, cargo could take a shared target folder to be up to date.
    subprocess.run(["tar", "-xmf", "-", "-C", tree], input=archive, check=True)
    shutil.copytree(ROOT / "tests/compat", tree / "tests/compat", copy_function=shutil.copyfile)
    replace_once(tree / "Cargo.toml", "\nmembers = [", '\nmembers = ["tests/compat", ')
    (tree / "tests/compat/src/lib.rs").write_text("#![allow(warnings)]\nmod v0_1_0;\n")


def check(tree: Path, crate: str) -> Outcome:
    command = ["cargo", "check", "--package=hindsight-compat", "--message-format=json"]
    features = ["--no-default-features", f"--features={crate}"]
    done = subprocess.run(command + features, cwd=tree, capture_output=True, text=True, check=False)
    outcome = Outcome(False, done.returncode == 0, set(), done.stderr)
    for event in map(json.loads, done.stdout.splitlines()):
        if event["reason"] == "compiler-artifact":
            outcome.library_compiles |= event["target"]["name"] == f"hindsight_{crate}"
        elif event["reason"] == "compiler-message" and event["message"]["level"] == "error":
            outcome.messages += event["message"]["rendered"]
            for span in event["message"]["spans"]:
                if span["is_primary"] and span["file_name"].startswith("tests/compat/"):
                    outcome.failed_checks.add(label(tree / span["file_name"], span["line_start"]))
    return outcome


def label(file: Path, line_number: int) -> str:
    """The comment on the line above a check."""
    return file.read_text(encoding="utf-8").splitlines()[line_number - 2].removeprefix("// ")


@contextmanager
def planted(tree: Path, break_: Break) -> Iterator[None]:
    source = tree / SOURCES[break_.crate]
    originals = {edit.file: (source / edit.file).read_bytes() for edit in break_.edits}
    for edit in break_.edits:
        replace_once(source / edit.file, edit.old, edit.new)
    yield
    for file, contents in originals.items():
        (source / file).write_bytes(contents)


def is_caught(tree: Path, break_: Break) -> bool:
    """Plants one break, and prints what came of it."""
    with planted(tree, break_):
        outcome = check(tree, break_.crate)
    expected = f"hindsight_{break_.crate}::{break_.check}"
    if not outcome.library_compiles:
        print(f"INVALID {break_.kind}: the library itself does not compile\n{outcome.messages}")
        return False
    if expected not in outcome.failed_checks:
        print(f"MISSED  {break_.kind}: expected {expected}, got {sorted(outcome.failed_checks)}")
        return False
    print(f"caught  {break_.kind}, at {expected}", flush=True)
    return True


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        tree = Path(folder)
        copy_release(tree)
        for crate in SOURCES:
            outcome = check(tree, crate)
            if not outcome.program_compiles:
                sys.exit(f"The program fails with no break in {crate}:\n{outcome.messages}")
        caught = sum(is_caught(tree, break_) for break_ in BREAKS)
    print(f"{caught} of {len(BREAKS)} breaks were caught.")
    sys.exit(0 if caught == len(BREAKS) else 1)


if __name__ == "__main__":
    main()
