"""Slicing as whole commands, at 11520×5120 and 0.05 mm, beside mslicer and PrusaSlicer."""

import json
import struct
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from measure import Bench, Cost, Row, Word, remove, run

FEW, MANY = 300, 1_000_000
PRINTER = ["--printer", "saturn-3-ultra"]
SOLID = ["--pattern", "solid"]
SHARP = ["--aa", "off"]
SUPERSAMPLED = ["--supersample", "8"]
BARE_SHEET = ["--form", "sheet", "--wall", "0", "--drain", "none"]
PRUSA_SETTINGS = {
    "printer_technology": "SLA",
    "display_pixels_x": 11520,
    "display_pixels_y": 5120,
    "display_width": 218.88,
    "display_height": 122.88,
    "display_orientation": "landscape",
    "display_mirror_x": 1,
    "bed_shape": "0x0,218.88x0,218.88x122.88,0x122.88",
    "max_print_height": 260,
    "layer_height": 0.05,
    "initial_layer_height": 0.05,
    "supports_enable": 0,
    "pad_enable": 0,
}


@dataclass(frozen=True)
class Job:
    cost: Cost
    megabytes: float
    layers: int = 0


_done: dict[tuple[Word, ...], Job] = {}


def job(bench: Bench, command: Sequence[Word], out: Path) -> Job:
    """Measures a command that writes `out`, unless an earlier row already has."""
    key = tuple(command)
    if key not in _done:
        cost = bench.best(command, writes=out)
        layers = json.loads(cost.output)["layers"] if "--json" in command else 0
        _done[key] = Job(cost, out.stat().st_size / 1e6, layers)
        remove(out)
    return _done[key]


def slice_command(bench: Bench, model: Path, out: Path, options: Sequence[Word]) -> list[Word]:
    return [bench.trabec, "slice", model, "-o", out, "--json", *options]


def ours(bench: Bench, model: Path, suffix: str, *options: Word) -> Job:
    out = bench.folder / f"ours{suffix}"
    return job(bench, slice_command(bench, model, out, options), out)


def mslicer(bench: Bench, model: Path, suffix: str, *options: Word) -> Job:
    out = bench.folder / f"mslicer{suffix}"
    screen = ["--platform-resolution", "11520,5120", "--platform-size", "218.88,122.88,260"]
    command: list[Word] = [bench.peer("mslicer"), *screen, "--layer-height", 0.05, *options]
    return job(bench, [*command, "--mesh", model, out], out)


def prusa(bench: Bench, model: Path, *options: Word) -> Job:
    out, settings = bench.folder / "prusa.sl1", bench.folder / "prusa.ini"
    settings.write_text("".join(f"{key} = {value}\n" for key, value in PRUSA_SETTINGS.items()))
    command: list[Word] = [bench.peer("prusa-slicer"), "--export-sla", "--load", settings, *options]
    return job(bench, [*command, "--center", "109.44,61.44", "-o", out, model], out)


def times(name: str, us: Cost, peer: Cost, goal: float) -> Iterator[Row]:
    yield Row(name, us.cpu, peer.cpu, "CPU s", at_least=goal)
    yield Row("  by the clock", us.wall, peer.wall, "s", at_least=goal)


def size(us: Job, peer: Job) -> Row:
    return Row("  file size", us.megabytes, peer.megabytes, "MB", at_most=1.1)


def beside_mslicer(name: str, us: Job, peer: Job, goal: float) -> Iterator[Row]:
    yield from times(name, us.cost, peer.cost, goal)
    yield Row("  peak memory", us.cost.mib, peer.cost.mib, "MiB", at_most=1)
    yield size(us, peer)


def goo(bench: Bench) -> Iterator[Row]:
    for triangles in (FEW, MANY):
        model = bench.model("creature", triangles)
        peer, us = mslicer(bench, model, ".goo"), ours(bench, model, ".goo", *PRINTER, *SOLID, *SHARP)
        yield from beside_mslicer(f"Solid .goo, {triangles:,} triangles / mslicer", us, peer, 3)


def goo_smooth(bench: Bench) -> Iterator[Row]:
    for triangles in (FEW, MANY):
        model = bench.model("creature", triangles)
        peer, us = mslicer(bench, model, ".goo", *SUPERSAMPLED), ours(bench, model, ".goo", *PRINTER, *SOLID)
        yield from beside_mslicer(f"Anti-aliased .goo, {triangles:,} triangles / mslicer", us, peer, 5)


def nanodlp(bench: Bench) -> Iterator[Row]:
    model = bench.model("creature", FEW)
    peer = mslicer(bench, model, ".nanodlp")
    us = ours(bench, model, ".nanodlp", "--printer", "athena-12k", *SOLID, *SHARP)
    yield from beside_mslicer("Solid .nanodlp / mslicer", us, peer, 10)


def sl1(bench: Bench) -> Iterator[Row]:
    model = bench.model("creature", FEW)
    peer, us = prusa(bench, model), ours(bench, model, ".sl1", *PRINTER, *SOLID)
    yield from times("Solid .sl1 / PrusaSlicer", us.cost, peer.cost, 200)
    yield size(us, peer)
    folder = ours(bench, model, "", "--pixel", 0.02, *SOLID)
    ms = (1000 * folder.cost.cpu / folder.layers, 1000 * peer.cost.cpu / us.layers)
    yield Row("A PNG layer at 0.02 mm / PrusaSlicer at 12K", *ms, "CPU ms", at_least=50)


def sl1_hollow(bench: Bench) -> Iterator[Row]:
    model = bench.model("creature", FEW)
    peer = prusa(bench, model, "--hollowing-enable", "--hollowing-min-thickness", 2)
    us = ours(bench, model, ".sl1", *PRINTER, "--pattern", "hollow", "--wall", 2)
    yield from times("Hollow .sl1 / PrusaSlicer", us.cost, peer.cost, 100)
    yield size(us, peer)


def lattice(bench: Bench) -> Iterator[Row]:
    bench.peer("mslicer")
    meshed = bench.folder / "gyroid.stl"
    meshing = run([sys.executable, Path(__file__).with_name("mesh_gyroid.py"), meshed])
    for name, mine, theirs in [("", SHARP, []), (", anti-aliased", [], SUPERSAMPLED)]:
        peer = mslicer(bench, meshed, ".goo", *theirs)
        us = ours(bench, bench.model("cube", 50), ".goo", *PRINTER, *BARE_SHEET, "--cell", 5, *mine)
        both = Cost(meshing.cpu + peer.cost.cpu, meshing.wall + peer.cost.wall, peer.cost.mib, "")
        yield from times(f"Gyroid cube{name} / scikit-image and mslicer", us.cost, both, 25)
        yield size(us, peer)
    remove(meshed)


def default_job(bench: Bench) -> Iterator[Row]:
    model = bench.model("creature", MANY)
    us = ours(bench, model, ".goo", *PRINTER)
    yield Row("The default job's peak memory / 500 MiB", us.cost.mib, 500, "MiB", at_most=1)
    peer = mslicer(bench, model, ".goo", *SUPERSAMPLED)
    yield from times("The default job / mslicer's solid, anti-aliased", us.cost, peer.cost, 1)


def scaling(bench: Bench) -> Iterator[Row]:
    creature, cube = bench.model("creature", MANY // 10), bench.model("cube", 50)
    base = ours(bench, creature, ".goo", *PRINTER, *SOLID).cost
    layers = ours(bench, creature, ".goo", *PRINTER, *SOLID, "--layer", 0.005).cost
    yield Row("Ten times the layers", layers.cpu, base.cpu, "CPU s", at_most=12)
    yield Row("  peak memory", layers.mib, base.mib, "MiB", at_most=1.5)
    triangles = ours(bench, bench.model("creature", MANY), ".goo", *PRINTER, *SOLID).cost
    yield Row("Ten times the triangles", triangles.cpu, base.cpu, "CPU s", at_most=12)
    sheet = [*PRINTER, *BARE_SHEET, *SHARP, "--layer", "0.25"]
    fine, coarse = (ours(bench, cube, ".goo", *sheet, "--cell", cell).cost for cell in (2, 20))
    yield Row("Ten times the edges (2 mm cells / 20 mm)", fine.cpu, coarse.cpu, "CPU s", at_most=12)


def goo_images(path: Path) -> Iterator[bytes]:
    """Each layer's runs, from a .goo file."""
    data, at = path.read_bytes(), 0x2FB95
    while at + 70 < len(data):
        end = at + 70 + struct.unpack_from(">I", data, at + 66)[0]
        yield data[at + 71 : end - 1]
        at = end + 2


def threads(bench: Bench) -> Iterator[Row]:
    model = bench.model("creature", MANY)
    for name, options in [("solid", SOLID), ("the default job", [])]:
        walls, outputs = [], [bench.folder / "two.goo", bench.folder / "one.goo"]
        for count, out in zip(("2", "1"), outputs, strict=True):
            command = slice_command(bench, model, out, [*PRINTER, *options])
            walls.append(bench.best(command, {"RAYON_NUM_THREADS": count}, writes=out).wall)
        if list(goo_images(outputs[0])) != list(goo_images(outputs[1])):
            sys.exit(f"two threads and one wrote different layers for {name}")
        yield Row(f"Two threads / one, {name} (the same layers)", walls[0], walls[1], "s", at_least=1.7)


def edges(image: bytes) -> int:
    """The runs of a black and white layer, in which each run's first byte gives its own size."""
    sizes = (np.frombuffer(image, np.uint8) >> 4 & 3).tobytes()
    at = count = 0
    while at < len(sizes):
        at += 1 + sizes[at]
        count += 1
    return count


def edge_count(path: Path) -> int:
    """In a black and white .goo. Every seventh layer is a fair sample, since a cell is 100 layers high."""
    return 7 * sum(map(edges, list(goo_images(path))[::7]))


def patterns(bench: Bench) -> Iterator[Row]:
    out, each = bench.folder / "pattern.goo", {}
    for pattern in ("gyroid", "octet", "diamond", "schwarz-p"):
        bare = BARE_SHEET[2:] if pattern == "octet" else BARE_SHEET
        options = [*PRINTER, *SHARP, *bare, "--pattern", pattern, "--cell", "5"]
        cost = bench.best(slice_command(bench, bench.model("cube", 50), out, options), writes=out)
        each[pattern] = 1e9 * cost.cpu / edge_count(out)
        if pattern != "gyroid":
            yield Row(f"An edge of {pattern} / of gyroid", each[pattern], each["gyroid"], "CPU ns", at_most=2)


GROUPS = {
    "goo": goo,
    "goo-aa": goo_smooth,
    "nanodlp": nanodlp,
    "sl1": sl1,
    "sl1-hollow": sl1_hollow,
    "lattice": lattice,
    "default": default_job,
    "scaling": scaling,
    "threads": threads,
    "patterns": patterns,
}
