#!/usr/bin/env python3
"""Runs Trabec and its peers side by side on generated models, and prints the ratios.

    cargo build --release
    bench/run.py --mslicer PATH --prusa-slicer PATH [GROUP ...]

Each module beside this one has GROUPS: names, and functions that yield rows.
"""

import argparse
import fnmatch
import os
import platform
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

import designs
import hollowing
import loading
import meshing
import preview
from measure import HEADING, Bench, MissingPeer, Row

import slicing

GROUPS: dict[str, Callable[[Bench], Iterator[Row]]] = {
    **loading.GROUPS,
    **slicing.GROUPS,
    **preview.GROUPS,
    **hollowing.GROUPS,
    **designs.GROUPS,
    **meshing.GROUPS,
}


def parse() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("groups", nargs="*", default=["*"], help="patterns for: " + ", ".join(GROUPS))
    parser.add_argument("--trabec", default=Path(__file__).parent.parent / "target/release/trabec")
    parser.add_argument("--samples", help="the make-samples program (default: beside trabec)")
    parser.add_argument("--mslicer", help="mslicer's `slicer` program")
    parser.add_argument("--prusa-slicer", help="PrusaSlicer's program")
    parser.add_argument("--preview-baseline", help="a script that times classic peeling of an STL")
    parser.add_argument("--benchy", help="the STL of 3DBenchy")
    parser.add_argument("--repeats", type=int, default=3, help="runs of each command; the best counts")
    options = parser.parse_args()
    for pattern in options.groups:
        if not fnmatch.filter(GROUPS, pattern):
            parser.error(f"no group matches {pattern}; there are " + ", ".join(GROUPS))
    return options


def main() -> int:
    options = parse()
    print(f"{platform.machine()}, {len(os.sched_getaffinity(0))} cores\n{HEADING}")
    short = 0
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(options, Path(folder))
        for name, rows in GROUPS.items():
            if not any(fnmatch.fnmatch(name, pattern) for pattern in options.groups):
                continue
            try:
                for row in rows(bench):
                    print(row, flush=True)
                    short += not row.met
            except MissingPeer as option:
                print(f"{name}: unmeasured without {option}", flush=True)
    return 1 if short else 0


if __name__ == "__main__":
    sys.exit(main())
