"""Opening a model: read, repaired and measured, beside PrusaSlicer, at ten times the size, and as 3MF."""

from collections.abc import Iterator

from measure import Bench, Cost, Row, run

MILLION = 1_000_000


def info(bench: Bench, triangles: int) -> Cost:
    return bench.best([bench.trabec, "info", bench.model("creature", triangles), "--json"])


def beside_prusaslicer(bench: Bench) -> Iterator[Row]:
    peer = bench.best([bench.peer("prusa-slicer"), "--info", bench.model("creature", MILLION)])
    yield Row(
        "Open 1M triangles, beside prusa-slicer --info",
        info(bench, MILLION).cpu,
        peer.cpu,
        "CPU s",
        at_least=4,
    )


def at_scale(bench: Bench) -> Iterator[Row]:
    small, large = info(bench, MILLION), info(bench, 10 * MILLION)
    yield Row("Open 10M triangles, beside 1M", large.cpu, small.cpu, "CPU s", at_most=12)
    yield Row("Open 10M triangles, beside 1M: memory", large.mib, small.mib, "MiB", at_most=12)


def as_3mf(bench: Bench) -> Iterator[Row]:
    model = bench.folder / "creature.3mf"
    run([bench.trabec, "mesh", bench.model("creature", MILLION), "-o", model, "--pattern", "solid"])
    stl, zipped = info(bench, MILLION), bench.best([bench.trabec, "info", model, "--json"])
    yield Row("Open 1M triangles as binary STL, beside 3MF", stl.cpu, zipped.cpu, "CPU s")
    yield Row("  by the clock", stl.wall, zipped.wall, "s")


GROUPS = {"open": beside_prusaslicer, "open-scaling": at_scale, "open-3mf": as_3mf}
