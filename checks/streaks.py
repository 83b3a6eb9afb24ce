#!/usr/bin/env python3
"""Checks the preview on broken and awkward models. Usage: streaks.py TRABEC_BINARY SHARED_DIR

Where a ray's crossings do not balance, it seems to start inside the model, and its pixel takes the
section's colour. So with no section, one pixel of that colour is a streak.
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image

CUT = (239, 111, 75, 255)
VIEWS = [["--view", side] for side in ("iso", "top", "bottom", "front", "back", "right", "left")]
REPAIRED = [
    "stl/public/trimesh-teapot.stl",
    "stl/public/assimp-Spider_binary.stl",
    "stl/awkward/no-bottom.stl",
    "stl/awkward/t-junctions.stl",
    "models/3dbenchy.stl",
]


def render(trabec: str, model: Path, *options: str) -> tuple[NDArray[np.int16], int]:
    """The quick frame's pixels, and the most layers on any ray."""
    with tempfile.TemporaryDirectory() as folder:
        out = Path(folder) / "picture.png"
        command = [trabec, "render", str(model), "-o", str(out), "--size", "601x601", "--samples", "0"]
        done = subprocess.run(
            [*command, "--drain", "none", "--json", *options], capture_output=True, check=False
        )
        if done.returncode:
            sys.exit(done.stderr.decode())
        return np.asarray(Image.open(out), dtype=np.int16), json.loads(done.stdout)["peel_layers"]


def streaks(trabec: str, model: Path) -> list[str]:
    faults = []
    for view in [*VIEWS, ["--view", "top", "--ortho"], ["--view", "front", "--ortho"], ["--turn", "160,-70"]]:
        pixels, _ = render(trabec, model, "--pattern", "solid", "--units", "mm", *view)
        cut = int((np.abs(pixels - CUT).max(axis=2) <= 1).sum())
        if cut or not pixels[..., 3].any():
            faults.append(f"{model.name} {' '.join(view)}: {cut} streaked pixels, or a blank picture")
    return faults


def comb(trabec: str, model: Path) -> list[str]:
    views = [["--view", side, "--ortho", "--wall", "0"] for side in ("top", "front", "right")]
    layers, view = max((render(trabec, model, *view)[1], view) for view in views)
    batched, classic = (render(trabec, model, *view, "--batch", batch)[0] for batch in ("16", "1"))
    faults = [] if layers == 80 else [f"the comb has {layers} layers, not 80"]
    return faults + (
        ["the comb differs between batches of 16 and of 1"] if (batched != classic).any() else []
    )


def main() -> int:
    trabec, shared = sys.argv[1], Path(sys.argv[2])
    faults = comb(trabec, shared / "stl/awkward/comb.stl")
    for name in REPAIRED:
        faults += streaks(trabec, shared / name)
    print("\n".join(faults) or f"the comb is whole, and {len(REPAIRED)} models show no streak from any side")
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main())
