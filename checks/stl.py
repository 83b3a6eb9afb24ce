#!/usr/bin/env python3
"""Every file under SHARED_DIR/stl gives the result in its folder's expected.tsv.

checks/stl.py TRABEC_BINARY SHARED_DIR
"""

import csv
import json
import math
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image

Row = dict[str, str]
Problems = Iterator[str]

# The tables give seven digits of a volume and six of a size.
EXACT = 1e-5
SLICED = 2e-3


@dataclass(frozen=True)
class Model:
    trabec: Path
    path: Path

    def run(self, command: str, *options: str) -> subprocess.CompletedProcess[str]:
        words = [str(self.trabec), command, str(self.path), "--json", *options]
        return subprocess.run(words, capture_output=True, text=True, timeout=300, check=False)

    def result(self, command: str, *options: str) -> Any:
        done = self.run(command, *options)
        if done.returncode:
            raise RuntimeError(f"{command} exited with {done.returncode}: {done.stderr.strip()}")
        return json.loads(done.stdout)

    def refusal(self, command: str, words: str = "") -> Problems:
        with tempfile.TemporaryDirectory() as folder:
            done = self.run(command, *(["-o", f"{folder}/layers"] if command == "slice" else []))
            if done.returncode != 1 or self.path.name not in done.stderr or words not in done.stderr:
                yield f"{command} should refuse it, but exited with {done.returncode}: {done.stderr.strip()}"
            if any(Path(folder).iterdir()):
                yield "a refused export left files behind"

    def layers(self, *options: str) -> tuple[float, list[float]]:
        """The volume that `slice` reports, and each layer's area from the pixels that it wrote."""
        with tempfile.TemporaryDirectory() as folder:
            summary = self.result("slice", "-o", f"{folder}/layers", "--pattern", "solid", *options)
            pixel = math.prod(summary["pixel_mm"])
            images = sorted(Path(folder, "layers").glob("*.png"))
            return summary["volume_mm3"], [np.asarray(Image.open(it)).sum() * pixel / 255 for it in images]

    def slices_to(self, volume: float, *options: str, layer: float = 0.1, within: float = SLICED) -> Problems:
        reported, areas = self.layers("--layer", str(layer), "--pixel", "0.1", *options)
        yield from differs("the sliced volume", reported, volume, within)
        yield from differs("the pixels' volume", sum(areas) * layer, volume, within)


def differs(what: str, found: float, expected: float, within: float) -> Problems:
    if not math.isclose(found, expected, rel_tol=within):
        yield f"{what} is {found}, not {expected}"


def public(model: Model, row: Row) -> Problems:
    info = model.result("info")
    yield from differs("the count", info["triangles"], int(row["triangles"]), 0)
    for axis, size in zip("xyz", info["size_mm"], strict=True):
        yield from differs(f"the size in {axis}", size, float(row[f"size_{axis}"]), EXACT)
    if info["closed"] != (row["closed"] == "yes"):
        yield f"closed is {info['closed']}"
    if row["volume"] != "-":
        yield from differs("the volume", info["volume_mm3"], float(row["volume"]), EXACT)
    if "no solid to print" in row["trait"]:
        yield from model.refusal("slice", "encloses nothing")
        return
    # Brought to one size, and tilted so that no thin plate depends on where the layers fall.
    scale = 30 / max(info["size_mm"])
    yield from model.slices_to(info["volume_mm3"] * scale**3, "--scale", str(scale), "--rotate", "31,17,5")


def spellings(model: Model, row: Row) -> Problems:
    info = model.result("info")
    yield from differs("the count", info["triangles"], int(row["triangles"]), 0)
    volume = 15000 if "two-overlapping-cubes" in row["file"] else 8000
    yield from differs("the volume", info["volume_mm3"], volume, EXACT)
    yield from model.slices_to(volume, layer=1)


def awkward(model: Model, row: Row) -> Problems:
    volume, description = float(row["volume_mm3"]), row["what it is"]
    units = ["--units", "m"] if "--units m" in description else []
    info = model.result("info", *units)
    yield from differs("the volume", info["volume_mm3"], volume, EXACT)
    yield from model.slices_to(volume, *units, layer=0.05)
    yield from model.slices_to(volume, *units, "--rotate", "20,35,50")
    if units:
        yield from model.refusal("slice", "metres")
    if "with a note" in description and not info["notes"]:
        yield "there is no note"
    if match := re.search(r"(\d+) with --fill even-odd", description):
        even_odd = model.result("info", "--fill", "even-odd")["volume_mm3"]
        yield from differs("the even-odd volume", even_odd, float(match[1]), EXACT)
        yield from model.slices_to(float(match[1]), "--fill", "even-odd")
    if match := re.search(r"flat face lies on layer (\d+)", description):
        _, areas = model.layers("--layer", "1")
        below, on, above = areas[int(match[1]) - 1 : int(match[1]) + 2]
        if not (math.isclose(on, below, rel_tol=SLICED) or math.isclose(on, above, rel_tol=SLICED)):
            yield f"the layer on the face has an area of {on}, between {below} and {above}"


FOLDERS: dict[str, Callable[[Model, Row], Problems]] = {
    "public": public,
    "spellings": spellings,
    "awkward": awkward,
}


def main() -> int:
    trabec, shared = map(Path, sys.argv[1:])
    failed = 0
    for name, check in FOLDERS.items():
        folder = shared / "stl" / name
        with (folder / "expected.tsv").open(newline="") as table:
            rows = list(csv.DictReader(table, delimiter="\t", quoting=csv.QUOTE_NONE))
        right = 0
        for row in rows:
            try:
                model = Model(trabec, folder / row["file"])
                problems = list(
                    model.refusal("info") if row.get("expect") == "refused" else check(model, row)
                )
            except RuntimeError as error:
                problems = [str(error)]
            for problem in problems:
                print(f"{name}/{row['file']}: {problem}")
            right += not problems
        print(f"{name}: {right} of {len(rows)} right")
        failed += len(rows) - right
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
