"""`python -m benchmarks [suite...]`: each `bench_<suite>.py` yields figures from `figures()`."""

import compileall
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import cardedge

SUITES = sorted(path.stem.removeprefix("bench_") for path in Path(__file__).parent.glob("bench_*"))


def run_suite(suite: str) -> None:
    print(f"\n{suite}", flush=True)
    for figure in import_module(f"benchmarks.bench_{suite}").figures():
        verdict = {True: "met", False: "MISSED", None: ""}[figure.met]
        target = f"target {figure.target}: {verdict}" if figure.target else ""
        print(f"  {figure.name:<58} {figure.measured:<34} {target}".rstrip(), flush=True)


def main(asked: list[str]) -> None:
    if not set(asked) <= set(SUITES):
        sys.exit(f"The suites are: {' '.join(SUITES)}")
    # As in an install by pip. Under PYTHONDONTWRITEBYTECODE each command would compile its source.
    compileall.compile_dir(Path(cardedge.__file__).parent, quiet=1)
    if len(asked) == 1:
        run_suite(asked[0])
        return
    # A suite may set threads and caches as it likes, so each gets a fresh process.
    for suite in asked or SUITES:
        subprocess.run([sys.executable, "-m", "benchmarks", suite], check=True)


if __name__ == "__main__":
    main(sys.argv[1:])
