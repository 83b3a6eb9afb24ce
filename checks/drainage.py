#!/usr/bin/env python3
"""Flood fills the exported layers of every pattern in every shared model, with SciPy.

With drainage there must be no sealed void and no loose piece. Without, `trabec check` must agree
on the sealed volume. Needs numpy, scipy and pillow.
"""

import argparse
import json
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from scipy import ndimage, sparse

PATTERNS = [
    "gyroid",
    "gyroid --form sheet",
    "schwarz-p",
    "diamond",
    "diamond --form sheet",
    "octet",
    "star",
    "hollow",
]
SLAB = 48
Mask = NDArray[np.bool_]


@dataclass(frozen=True)
class Flood:
    """The size of every sealed void and of every piece, in pixels."""

    voids: NDArray[np.int64]
    pieces: NDArray[np.int64]


class Components:
    """Labels a stack slab by slab, since all of it would not fit in memory. Slabs share a layer."""

    def __init__(self, connectivity: int) -> None:
        self.structure = ndimage.generate_binary_structure(3, connectivity)
        self.sizes: list[NDArray[np.int64]] = []
        self.joins = [np.zeros((2, 0), np.int64)]
        self.top: NDArray[np.int64] | None = None

    def add(self, slab: Mask) -> None:
        labels, count = ndimage.label(slab, self.structure)
        before = sum(map(len, self.sizes))
        self.sizes.append(np.bincount(labels[1:][slab[1:]], minlength=count + 1)[1:])
        if self.top is not None:
            pairs = np.unique(self.top[slab[0]] << 32 | labels[0][slab[0]].astype(np.int64) + before - 1)
            self.joins.append(np.stack([pairs >> 32, pairs & 0xFFFFFFFF]))
        self.top = labels[-1].astype(np.int64) + before - 1

    def totals(self) -> NDArray[np.int64]:
        """The size of each component, beginning with the first that was met."""
        sizes, joins = np.concatenate(self.sizes), np.concatenate(self.joins, axis=1)
        graph = sparse.coo_matrix((np.ones(joins.shape[1]), tuple(joins)), shape=(len(sizes), len(sizes)))
        _, component = sparse.csgraph.connected_components(graph, directed=False)
        return np.bincount(component, sizes).astype(np.int64)


def slabs(folder: Path) -> Iterator[Mask]:
    """The solid pixels, with air all round."""
    files = sorted(folder.glob("*.png"))

    def read(file: Path) -> Mask:
        return np.pad(np.asarray(Image.open(file)) >= 128, 1)

    air = last = np.zeros_like(read(files[0]))
    for start in range(0, len(files), SLAB):
        slab = np.stack([last, *map(read, files[start : start + SLAB])])
        last = slab[-1]
        yield slab
    yield np.stack([last, air])


def flood(folder: Path, with_pieces: bool) -> Flood:
    voids, pieces = Components(connectivity=1), Components(connectivity=3)
    for slab in slabs(folder):
        voids.add(~slab)
        if with_pieces:
            pieces.add(slab)
    return Flood(voids.totals()[1:], pieces.totals() if with_pieces else np.zeros(0, np.int64))


def trabec(*command: object) -> Any:
    done = subprocess.run([*map(str, command), "--json"], capture_output=True, text=True, check=False)
    if done.returncode not in (0, 3):
        sys.exit(f"{command} failed:\n{done.stderr}")
    return json.loads(done.stdout)


def judge(binary: Path, model: Path, options: list[str], pixel: float) -> tuple[bool, str]:
    with tempfile.TemporaryDirectory() as temporary:
        drained, undrained = Path(temporary, "drained"), Path(temporary, "undrained")
        trabec(binary, "slice", model, "-o", drained, *options)
        trabec(binary, "slice", model, "-o", undrained, *options, "--drain", "none")
        left = flood(drained, with_pieces=True)
        sealed = float(flood(undrained, with_pieces=False).voids.sum()) * pixel**3
    voids = trabec(binary, "check", model, *options, "--drain", "none")["sealed_voids"]
    reported = sum(void["volume_mm3"] for void in voids)
    passed = len(left.voids) == 0 and len(left.pieces) == 1 and abs(reported - sealed) <= 0.01 * sealed
    return passed, (
        f"{len(left.voids)} sealed, {len(left.pieces) - 1} loose; "
        f"undrained, {sealed:.2f} mm³ are sealed and check says {reported:.2f}"
    )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("trabec", type=Path)
    parser.add_argument("shared", type=Path)
    parser.add_argument(
        "--pixel", type=float, default=0.125, help="and layer height; Trabec's default is 0.05"
    )
    parser.add_argument("--models", default="*", help="a pattern for the models' names")
    arguments = parser.parse_args()
    models = sorted((arguments.shared / "models").glob(f"{arguments.models}.stl"))
    if not models:
        sys.exit(f"no models in {arguments.shared / 'models'}")
    failures = 0
    for model in models:
        for pattern in PATTERNS:
            options = f"--pattern {pattern} --pixel {arguments.pixel} --layer {arguments.pixel}".split()
            passed, summary = judge(arguments.trabec.resolve(), model, options, arguments.pixel)
            print(f"{'ok  ' if passed else 'FAIL'} {model.stem}, {pattern}: {summary}", flush=True)
            failures += not passed
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
