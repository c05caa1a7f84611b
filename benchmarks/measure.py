"""How the benchmarks measure: CPU time, as a ratio to the baseline timed in the same run."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from benchmarks import baseline


class Figure(NamedTuple):
    """A line of the report. `met` is None where there is no target."""

    name: str
    measured: str
    target: str = ""
    met: bool | None = None


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def baseline_rate() -> float:
    """B: the baseline's rounds per CPU second, now. Call it next to the work it is set beside."""
    return max(baseline.measure(200_000)[0] for _ in range(3))


def best_seconds(
    work: Callable[[], object], repeats: int = 3, clock: Callable[[], float] = time.process_time
) -> float:
    """The least time of `repeats` calls, after one that loads the compiled code."""
    work()
    times = []
    for _ in range(repeats):
        start = clock()
        work()
        times.append(clock() - start)
    return min(times)


def against_baseline(
    name: str, rounds: int, work: Callable[[], object], target: float | None = None
) -> Figure:
    """The rate of `work`, which plays `rounds` rounds on one core, in units of B."""
    rate = rounds / best_seconds(work)
    ratio = rate / baseline_rate()
    measured = f"{ratio:.2f} B ({rate / 1e6:.1f} M rounds/s)"
    if target is None:
        return Figure(name, measured)
    return Figure(name, measured, f"{target} B", ratio >= target)


def command_cost(arguments: list[str], environment: dict[str, str] | None = None) -> Cost:
    """Wall time and peak memory of one `cardedge` command, run in an empty folder."""
    command = [sys.executable, "-m", "cardedge", *arguments]
    with tempfile.TemporaryDirectory() as folder:
        done = subprocess.run(
            [sys.executable, Path(__file__).with_name("stopwatch.py"), *command],
            cwd=folder,
            env={**os.environ, **(environment or {})},
            capture_output=True,
            text=True,
            check=False,
        )
    if done.returncode:
        raise RuntimeError(f"cardedge {' '.join(arguments)} failed: {done.stderr}")
    return Cost(*map(float, done.stdout.split()))
