"""Orbit frames at 1920×1080, beside classic depth peeling with a fixed-step march on the same adapter."""

import json
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from measure import Bench, Row, Word, run

SHEET: list[Word] = ["--form", "sheet", "--density", 20, "--drain", "none"]
BARE: list[Word] = ["--cell", 5, "--wall", 0]


@dataclass(frozen=True)
class Frame:
    milliseconds: float
    adapter: str

    @property
    def is_software(self) -> bool:
        return "llvmpipe" in self.adapter


def frame(bench: Bench, model: Path, options: Sequence[Word] = BARE, frames: int = 12) -> Frame:
    """The best of several medians. A graphics card gets enough frames to reach its full clock speed."""
    picture = bench.folder / "frame.png"
    command: list[Word] = [
        bench.trabec,
        "render",
        model,
        "-o",
        picture,
        "--size",
        "1920x1080",
        *SHEET,
        *options,
    ]
    reports = [
        json.loads(run([*command, "--samples", 0, "--frames", frames, "--json"]).output)
        for _ in range(bench.options.repeats)
    ]
    best = Frame(min(report["frame_ms"] for report in reports), reports[0]["adapter"])
    return best if best.is_software or frames > 12 else frame(bench, model, options, 360)


def baseline(bench: Bench, model: Path) -> float:
    """The baseline script prints its frame time last."""
    return float(run([sys.executable, bench.peer("preview-baseline"), model]).output.split()[-1])


def rows(bench: Bench, name: str, model: Path, software: float, hardware: float) -> Iterator[Row]:
    ours = frame(bench, model)
    print(f"Preview on {ours.adapter}", flush=True)
    fine = frame(bench, model, ["--cell", 0.25, "--wall", 0])
    yield Row(f"{name}: 0.25 mm cells, beside 5 mm", fine.milliseconds, ours.milliseconds, "ms", at_most=1.2)
    cut = frame(bench, model, ["--cell", 5, "--wall", 2, "--section", f"y={middle(bench, model)}"])
    yield Row(
        f"{name}: wall and section, beside neither", cut.milliseconds, ours.milliseconds, "ms", at_most=1.5
    )
    ghost = frame(bench, model, ["--cell", 5, "--wall", 2, "--shell", "ghost"])
    yield Row(f"{name}: beside a ghost shell", ours.milliseconds, ghost.milliseconds, "ms")
    goal = software if ours.is_software else hardware
    yield Row(
        f"{name}: orbit frame, beside the baseline", ours.milliseconds, baseline(bench, model), "ms", goal
    )


def middle(bench: Bench, model: Path) -> float:
    return float(json.loads(run([bench.trabec, "info", model, "--json"]).output)["size_mm"][1]) / 2


def benchy(bench: Bench) -> Iterator[Row]:
    yield from rows(bench, "Benchy", bench.peer("benchy"), software=4, hardware=10)


def million(bench: Bench) -> Iterator[Row]:
    yield from rows(bench, "Knot of 1M triangles", bench.model("knot", 1_000_000), software=6, hardware=30)


def extremes(bench: Bench) -> Iterator[Row]:
    cube = bench.model("cube", 50)
    few, many = (frame(bench, cube).milliseconds, frame(bench, bench.model("knot", 10_000_000)).milliseconds)
    yield Row("12 triangles: orbit frame, beside 10M triangles", few, many, "ms", at_most=1)
    yield Row("12 triangles: orbit frame, beside the baseline", few, baseline(bench, cube), "ms")


GROUPS = {"preview-benchy": benchy, "preview-million": million, "preview-extremes": extremes}
