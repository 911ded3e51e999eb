"""Running and timing whole processes."""

import os
import statistics
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Sequence

BUILD = Path(
    os.environ.get("DEJABOARD_BUILD") or Path(__file__).resolve().parent.parent / "build" / "release"
)
PROGRAM = BUILD / "dejaboard"


@dataclass
class Run:
    ms: float
    output: str
    errors: str
    peak_mb: float


def run(command: Sequence[object], stdin: str = "") -> Run:
    """Exit status 1 only means that nothing was found; anything higher stops the benchmark."""
    with tempfile.TemporaryFile() as given, tempfile.TemporaryFile() as out, tempfile.TemporaryFile() as err:
        given.write(stdin.encode())
        given.seek(0)
        started = time.perf_counter()
        process = subprocess.Popen([str(word) for word in command], stdin=given, stdout=out, stderr=err)
        _, status, usage = os.wait4(process.pid, 0)
        ms = (time.perf_counter() - started) * 1000
        process.returncode = os.waitstatus_to_exitcode(status)
        out.seek(0)
        err.seek(0)
        output, errors = (file.read().decode(errors="replace") for file in (out, err))
    if process.returncode not in (0, 1):
        raise SystemExit(f"{command[0]} failed: {errors[-500:]}")
    return Run(ms, output, errors, usage.ru_maxrss / 1024)


def median_run(runs: Sequence[Run]) -> Run:
    middle = statistics.median_low(each.ms for each in runs)
    return next(each for each in runs if each.ms == middle)


def repeat(command: Sequence[object], times: int) -> Run:
    """The median of several runs, after one that warms the caches."""
    return median_run([run(command) for _ in range(times + 1)][1:])


def figure(value: float) -> str:
    """With two digits or more: 0.35, 3.5, 35, 3,512."""
    return f"{value:,.{0 if value >= 9.95 else 1 if value >= 0.995 else 2}f}"


def print_table(header: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    """As Markdown, ready to paste into docs/performance.md."""
    lines = ["| " + " | ".join(row) + " |" for row in [header, *rows]]
    print("", lines[0], "|---" * len(header) + "|", *lines[1:], sep="\n", flush=True)
