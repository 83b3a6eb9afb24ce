"""What the wall and the drains add to an export of a 100 mm model of a million triangles."""

from collections.abc import Iterator

from measure import Bench, Row

from slicing import MANY, PRINTER, SOLID, ours, prusa

UNDRAINED = ["--drain", "none"]


def wall(bench: Bench) -> Iterator[Row]:
    model = bench.model("creature", MANY)
    # With 0.05 mm layers the peer's hollowing would be lost in the noise of ten minutes' slicing.
    # Thick layers can only lessen what it adds. Ours keep their usual height.
    few_layers = ["--layer-height", "5"]
    hollowing = ["--hollowing-enable", "--hollowing-min-thickness", "2"]
    theirs = prusa(bench, model, *few_layers, *hollowing).cost.cpu - prusa(bench, model, *few_layers).cost.cpu
    solid = ours(bench, model, ".goo", *PRINTER, *SOLID)
    hollow = ours(bench, model, ".goo", *PRINTER, "--pattern", "hollow", *UNDRAINED)
    added = hollow.cost.cpu - solid.cost.cpu
    yield Row("What a 2 mm wall adds / PrusaSlicer's hollowing", added, theirs, "CPU s", at_most=0.1)


def drains(bench: Bench) -> Iterator[Row]:
    model = bench.model("creature", MANY)
    jobs = {"gyroid": [], "gyroid sheet": ["--form", "sheet"], "hollow": ["--pattern", "hollow"]}
    for name, options in jobs.items():
        drained = ours(bench, model, ".goo", *PRINTER, *options).cost
        undrained = ours(bench, model, ".goo", *PRINTER, *options, *UNDRAINED).cost
        yield Row(f"With drains / without, {name}", drained.cpu, undrained.cpu, "CPU s", at_most=2)
        yield Row("  peak memory / 500 MiB", drained.mib, 500, "MiB", at_most=1)


GROUPS = {"wall": wall, "drains": drains}
