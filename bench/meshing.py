"""Meshing the gyroid cube, beside scikit-image's marching cubes, and how far each mesh is from the truth."""

import json
import sys
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from measure import Bench, Row, Word, remove
from mesh_gyroid import CELL, RECORD, SIDE, STEP, THRESHOLD
from numpy.typing import NDArray

from slicing import BARE_SHEET

SAMPLES = 1_000_000
TOLERANCE = 0.02
Numbers = NDArray[np.float64]


def gyroid(points: Numbers) -> tuple[Numbers, Numbers]:
    """Its value, and its gradient per millimetre."""
    frequency = 2 * np.pi / CELL
    sin, cos = np.sin(frequency * points), np.cos(frequency * points)
    following = np.roll(cos, -1, axis=1)
    return (sin * following).sum(axis=1), frequency * (cos * following - sin * np.roll(sin, 1, axis=1))


def from_surface(points: Numbers) -> Numbers:
    """The distance from the sheet cut by the cube, with the sheet's face found by Newton's method."""
    value, _ = gyroid(points)
    level, foot = np.copysign(THRESHOLD, value), points
    to_cube = (np.abs(points) - SIDE / 2).max(axis=1)
    for _ in range(5):
        here, slope = gyroid(foot)
        foot = foot - slope * ((here - level) / np.maximum((slope**2).sum(axis=1), 0.1))[:, None]
    to_sheet = np.copysign(np.linalg.norm(foot - points, axis=1), np.abs(value) - THRESHOLD)
    return np.asarray(np.abs(np.maximum(to_sheet, to_cube)))


def errors(stl: Path, centre: Numbers) -> tuple[int, float, float]:
    """The triangles, and the mean and greatest error over points spread evenly by area."""
    corners = np.memmap(stl, RECORD, mode="r", offset=84)["corners"]
    blocks = np.array_split(corners, len(corners) // SAMPLES + 1)
    areas = np.concatenate(
        [np.linalg.norm(np.cross(b[:, 1] - b[:, 0], b[:, 2] - b[:, 0]), axis=1) for b in blocks]
    )
    random = np.random.default_rng(1)
    chosen = np.sort(random.choice(len(areas), SAMPLES, p=areas / areas.sum(dtype=float)))
    points = np.einsum("nc,nca->na", random.dirichlet([1, 1, 1], SAMPLES), corners[chosen])
    found = from_surface(points - centre)
    return len(corners), float(found.mean()), float(found.max())


def cube(bench: Bench) -> Iterator[Row]:
    out, packed = bench.folder / "meshed.stl", bench.folder / "meshed.3mf"
    peer = bench.best([sys.executable, Path(__file__).with_name("mesh_gyroid.py"), out], writes=out)
    their_triangles, their_mean, their_most = errors(out, np.array([0, 0, SIDE / 2]) + STEP / 2)
    command: list[Word] = [
        bench.trabec,
        "mesh",
        bench.model("cube", round(SIDE)),
        *BARE_SHEET,
        "--cell",
        CELL,
        "--json",
    ]
    us = bench.best([*command, "-o", out], writes=out)
    triangles, mean, most = errors(out, np.zeros(3))
    name = "Meshing the gyroid cube / scikit-image"
    yield Row(name, triangles / 1e6, their_triangles / 1e6, "M faces", at_most=0.25)
    yield Row("  time", us.cpu, peer.cpu, "CPU s", at_most=0.5)
    yield Row("  peak memory", us.mib, peer.mib, "MiB", at_most=0.5)
    yield Row("  mean error", mean, their_mean, "mm")
    yield Row("  greatest error", most, their_most, "mm")
    yield Row("Its greatest error / the tolerance", most, TOLERANCE, "mm", at_most=1)

    as_3mf = bench.best([*command, "-o", packed], writes=packed)
    yield Row("As 3MF / as STL", as_3mf.cpu, us.cpu, "CPU s")
    yield Row("  size", json.loads(as_3mf.output)["bytes"] / 1e6, json.loads(us.output)["bytes"] / 1e6, "MB")
    drained = bench.best([*(word if word != "none" else "auto" for word in command), "-o", out], writes=out)
    yield Row("With the pass for pockets and fragments / scikit-image", drained.cpu, peer.cpu, "CPU s")
    remove(out)
    remove(packed)


GROUPS = {"mesh": cube}
