"""What grades, cell maps and typed formulas cost for each edge, beside the plain lattice."""

from collections.abc import Iterator

from measure import Bench, Row, run

from slicing import BARE_SHEET, PRINTER, SHARP, edge_count, ours, slice_command

TYPED_GYROID = "sin(x)*cos(y) + sin(y)*cos(z) + sin(z)*cos(x)"
SCHWARZ_P = ["--pattern", "schwarz-p"]
GRADED = ["--density", "10:30", "--grade"]


def nanoseconds(bench: Bench, design: list[str]) -> float:
    """The whole anti-aliased command, over the number of edges in its layers."""
    cube, counted = bench.model("cube", 50), bench.folder / "counted.goo"
    options = [*PRINTER, *BARE_SHEET, "--cell", "5", *design]
    run(slice_command(bench, cube, counted, [*options, *SHARP]))
    return 1e9 * ours(bench, cube, ".goo", *options).cost.cpu / edge_count(counted)


def designs(bench: Bench) -> Iterator[Row]:
    gyroid, schwarz_p = nanoseconds(bench, []), nanoseconds(bench, SCHWARZ_P)
    rows = [
        ("a typed gyroid", ["--formula", TYPED_GYROID], gyroid, 1.2),
        *((f"a grade by {way}", [*GRADED, way], gyroid, 3) for way in ("x", "radial", "depth")),
        ("a cylindrical map", ["--map", "cylindrical"], gyroid, 3),
        ("a spherical map", [*SCHWARZ_P, "--map", "spherical"], schwarz_p, 3),
    ]
    for name, design, plain, goal in rows:
        yield Row(f"An edge of {name} / plain", nanoseconds(bench, design), plain, "CPU ns", at_most=goal)


GROUPS = {"designs": designs}
