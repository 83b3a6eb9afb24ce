#!/usr/bin/env python3
"""Exports filled parts as STL and 3MF, and has other programs judge the files.

By default each pattern is tried once with a wall and once without, on the samples and the shared models
in turn. Needs prusa-slicer, admesh, lib3mf, trimesh, numpy, scipy and pillow.
"""

import argparse
import fnmatch
import itertools
import json
import re
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import lib3mf
import numpy as np
import trimesh
from numpy.typing import NDArray
from PIL import Image
from scipy import ndimage, sparse

SAMPLES = Path(__file__).parent.parent / "sample-models/stl"
LATTICES = ["gyroid", "gyroid --form sheet", "schwarz-p", "diamond", "diamond --form sheet", "octet", "star"]
PARTS = [
    *(f"--pattern {lattice} --wall {wall}" for wall in (2, 0) for lattice in LATTICES),
    "--pattern hollow",
    "--pattern solid --engrave 'SN 08'",
    "--grade z --density 12:40 --drain none",
    "--map cylindrical --wall 0 --engrave A7",
    "--map spherical --engrave R2",
]
RECORD = np.dtype([("normal", "<f4", 3), ("corners", "<f4", (3, 3)), ("spare", "<u2")])
LAYERS_COMPARED = 24
Faults = Iterator[str]


def run(*command: object) -> str:
    return subprocess.run([*map(str, command)], capture_output=True, text=True, check=True).stdout


def groups(count: int, one: NDArray[np.int64], other: NDArray[np.int64]) -> NDArray[np.int64]:
    """The number of each item's group, where `one[i]` is joined to `other[i]`."""
    graph = sparse.coo_matrix((np.ones(len(one), np.int8), (one, other)), shape=(count, count))
    return np.asarray(sparse.csgraph.connected_components(graph, directed=False)[1])


@dataclass
class Export:
    """One part, sliced and meshed in `folder`. Its pixels and layers are the size of the tolerance."""

    binary: Path
    model: Path
    options: str
    tolerance: float
    folder: Path

    def __post_init__(self) -> None:
        self.stl, self.three_mf, project = (self.folder / f"part.{kind}" for kind in ("stl", "3mf", "trabec"))
        self.grid = ["--pixel", self.tolerance, "--layer", self.tolerance]
        options = [*shlex.split(self.options), *self.grid, "--tolerance", self.tolerance]
        self.trabec("save", self.model, "-o", project, *options)
        self.result = self.trabec("mesh", project, "-o", self.stl)
        self.trabec("mesh", project, "-o", self.three_mf)
        self.sliced = self.trabec("slice", project, "-o", self.folder / "original")

    def trabec(self, *command: object) -> Any:
        return json.loads(run(self.binary, *command, "--json"))

    @cached_property
    def corners(self) -> NDArray[np.float32]:
        return np.fromfile(self.stl, RECORD, offset=84)["corners"]

    @cached_property
    def volumes(self) -> NDArray[np.float64]:
        """Of the tetrahedron under each triangle."""
        return np.asarray(np.linalg.det(self.corners.astype(float) - self.corners[0, 0]) / 6)


def topology(export: Export) -> Faults:
    """Welded by position, as any reader of an STL does it."""
    positions = np.ascontiguousarray(export.corners + np.float32(0)).view("V12").ravel()
    vertices, start = np.unique(positions, return_inverse=True)
    end = np.roll(start.reshape(-1, 3), -1, axis=1).ravel()
    edges, opposites = start << 32 | end, end << 32 | start
    order = np.argsort(edges)
    twin = order[np.searchsorted(edges, opposites, sorter=order) % len(edges)]
    wrong = (edges[twin] != opposites) | (twin[twin] != np.arange(len(edges))) | (start == end)
    if wrong.any():
        yield f"{wrong.sum()} edges lack exactly one opposite, as at {export.corners.reshape(-1, 3)[wrong][0]}"
        return
    # The edge after a twin leaves the same vertex, so this walks round each fan.
    fans = groups(len(edges), np.arange(len(edges)), twin - twin % 3 + (twin + 1) % 3).max() + 1
    if fans != len(vertices):
        yield f"{fans - len(vertices)} vertices pinch the surface"

    shells = groups(len(vertices), start, end)[start[::3]]
    volumes, notes = np.bincount(shells, export.volumes), " ".join(export.sliced["notes"])
    loose = re.search(r"has (\d+) loose piece", notes)
    pieces = np.sort(volumes[volumes > 0])
    if len(pieces) > 1 + int(loose[1] if loose else 0):
        yield f"{len(pieces)} pieces where the layers have fewer, the smallest of {pieces[0]:.3g} mm³"
    if (volumes <= 0).any() and "sealed" not in notes:
        yield f"{(volumes <= 0).sum()} sealed voids where the layers have none, up to {-volumes.min():.3g} mm³"


def figures(export: Export) -> Faults:
    volume, sliced, result = export.volumes.sum(), export.sliced["volume_mm3"], export.result
    if abs(volume / sliced - 1) > 0.01:
        yield f"its volume is {volume:.1f} mm³, and that of the layers {sliced:.1f}"
    told = (result["triangles"], result["bytes"], round(result["volume_mm3"] / volume, 5))
    if told != (len(export.corners), export.stl.stat().st_size, 1):
        yield f"the command's result is not true of the file: {result}"
    if not 0.5 < result["estimate"]["triangles"] / result["triangles"] < 2 and result["triangles"] > 20_000:
        yield f"{result['estimate']['triangles']} triangles were expected"


def prusa_slicer(export: Export) -> Faults:
    for file in (export.stl, export.three_mf):
        found = dict(re.findall(r"^(\w+) = +(\S+)", run("prusa-slicer", "--info", file), re.MULTILINE))
        # It lists repairs only if it made any.
        repairs = [key for key in found if re.search("edges|facets_|degenerate", key)]
        if repairs or (found["manifold"], found["number_of_facets"]) != ("yes", str(len(export.corners))):
            yield f"PrusaSlicer says of the {file.suffix}: {found}"


def admesh(export: Export) -> Faults:
    report = run("admesh", export.stl)
    counts = re.findall(
        r"^(\w[\w ]*(?:facets|fixed|removed|added|reversed|edges)) +: +(\d+)", report, re.MULTILINE
    )
    assert len(counts) >= 9, report
    yield from (f"ADMesh: {name}: {count}" for name, count in counts[1:] if int(count))


def trimesh_agrees(export: Export) -> Faults:
    mesh = trimesh.load_mesh(export.stl)
    if not (mesh.is_watertight and mesh.is_winding_consistent and mesh.volume > 0):
        yield "trimesh does not find it a closed volume"


def strict_3mf(export: Export) -> Faults:
    model = lib3mf.get_wrapper().CreateModel()
    reader = model.QueryReader("3mf")
    reader.SetStrictModeActive(True)
    reader.ReadFromFile(str(export.three_mf))
    yield from (f"lib3mf: {reader.GetWarning(index)}" for index in range(reader.GetWarningCount()))
    meshes = model.GetMeshObjects()
    meshes.MoveNext()
    mesh = meshes.GetCurrentMeshObject()
    if not mesh.IsManifoldAndOriented():
        yield "lib3mf does not find it manifold and oriented"
    some = range(0, len(export.corners), len(export.corners) // 1000 + 1)
    corners = [[mesh.GetVertex(index).Coordinates[:] for index in mesh.GetTriangle(i).Indices] for i in some]
    if mesh.GetTriangleCount() != len(export.corners) or (np.array(corners) != export.corners[some]).any():
        yield "the 3MF and the STL differ"


def round_trip(export: Export) -> Faults:
    """No pixel of either stack is more than a pixel or a layer from its like in the other."""
    opened = export.trabec("info", export.three_mf)
    if not opened["closed"] or opened["notes"]:
        yield f"Trabec repairs its own export: {opened['notes']}"
    # A bare lattice need not reach the model's bounds, on which the images are centred. Two specks do.
    placed = export.folder / "placed.stl"
    export.trabec("mesh", export.folder / "part.trabec", "-o", placed, "--pattern", "solid")
    low, high = trimesh.load_mesh(placed).bounds
    specks = [
        trimesh.creation.box(bounds=box).triangles for box in ([low, low + 0.002], [high - 0.002, high])
    ]
    records = np.zeros(len(export.corners) + 24, RECORD)
    records["corners"] = np.concatenate([export.corners, *specks])
    pinned, again = export.folder / "pinned.stl", export.folder / "again"
    pinned.write_bytes(bytes(80) + len(records).to_bytes(4, "little") + records.tobytes())
    sliced = export.trabec("slice", pinned, "-o", again, "--pattern", "solid", *export.grid)
    if any(sliced[key] != export.sliced[key] for key in ("layers", "width", "height")):
        yield "it reaches beyond the model"
        return

    def about(folder: Path, layer: int) -> NDArray[np.uint8]:
        return np.stack([np.asarray(Image.open(folder / f"{layer + step:05}.png")) for step in (-1, 0, 1)])

    strays = []
    for layer in np.linspace(1, sliced["layers"] - 2, LAYERS_COMPARED).astype(int):
        stacks = about(export.folder / "original", layer), about(again, layer)
        for one, other in (stacks, stacks[::-1]):
            lightest = ndimage.maximum_filter(other.max(axis=0), 3)
            darkest = ndimage.minimum_filter(other.min(axis=0), 3)
            stray = np.where(one[1] >= 128, lightest == 0, darkest == 255)
            strays += [(int(layer), int(column), int(row)) for row, column in np.argwhere(stray)]
    if strays:
        yield f"sliced solid, {len(strays)} pixels stray from the original, as at layer, column, row {strays[0]}"


JUDGES = [topology, figures, prusa_slicer, admesh, trimesh_agrees, strict_3mf, round_trip]


def judge(binary: Path, model: Path, options: str, tolerance: float) -> bool:
    with tempfile.TemporaryDirectory() as folder:
        try:
            export = Export(binary, model, options, tolerance, Path(folder))
            faults = [fault for judge in JUDGES for fault in judge(export)]
            summary = (
                f"{len(export.corners)} triangles, {export.volumes.sum() / export.sliced['volume_mm3']:.2%}"
            )
        except subprocess.CalledProcessError as failure:
            faults, summary = [f"{shlex.join(failure.cmd)}: {failure.stderr}"], "no result"
    print(
        f"{'FAIL' if faults else 'ok  '} {model.stem} {options}: {summary}",
        *faults,
        sep="\n       ",
        flush=True,
    )
    return not faults


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("trabec", type=Path)
    parser.add_argument("shared", type=Path)
    parser.add_argument("--all", action="store_true", help="try every part on every model")
    parser.add_argument("--tolerance", type=float, default=0.05, help="Trabec's default is 0.02")
    parser.add_argument("--models", default="*", help="a pattern for the models' names")
    parser.add_argument("--part", action="append", help="Trabec's options, in place of the usual parts")
    arguments = parser.parse_args()
    models = sorted((arguments.shared / "models").glob("*.stl")) + sorted(SAMPLES.glob("*.stl"))
    models = [model for model in models if fnmatch.fnmatch(model.stem, arguments.models)]
    if not models:
        sys.exit(f"no model is named {arguments.models}")
    parts = arguments.part or PARTS
    cases = itertools.product(models, parts) if arguments.all else zip(itertools.cycle(models), parts)
    passed = [judge(arguments.trabec.resolve(), model, part, arguments.tolerance) for model, part in cases]
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())
