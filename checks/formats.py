#!/usr/bin/env python3
"""Checks exported files with an independent reader, and against PrusaSlicer's own .sl1.

Usage: formats.py TRABEC_BINARY SHARED_DIR     (needs prusa-slicer, numpy and pillow)
"""

import importlib
import itertools
import json
import re
import struct
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Pixels = NDArray[np.uint8]
Layers = list[Callable[[], Pixels]]
Result = tuple[bool, str]


@dataclass(frozen=True)
class Screen:
    pixels: tuple[int, int]
    size: tuple[float, float]
    portrait: bool = False
    mirror_x: bool = False
    mirror_y: bool = False

    def profile(self) -> str:
        flags = {"portrait": self.portrait, "mirror_x": self.mirror_x, "mirror_y": self.mirror_y}
        keys = {"version": 1, "name": "Test", "format": "sl1", "height": 150, **flags}
        keys |= {"pixels": self.pixels, "screen": self.size}
        return "".join(f"{key} = {json.dumps(value)}\n" for key, value in keys.items())

    def prusa_settings(self, layer: float) -> str:
        width, height = self.size
        keys = {
            "printer_technology": "SLA",
            "bed_shape": f"0x0,{width}x0,{width}x{height},0x{height}",
            "display_width": width,
            "display_height": height,
            "display_pixels_x": self.pixels[0],
            "display_pixels_y": self.pixels[1],
            "display_orientation": "portrait" if self.portrait else "landscape",
            "display_mirror_x": int(self.mirror_x),
            "display_mirror_y": int(self.mirror_y),
            "layer_height": layer,
            "initial_layer_height": layer,
            # By default PrusaSlicer closes gaps narrower than 0.1 mm, which is not the model's outline.
            "slice_closing_radius": 0,
            "supports_enable": 0,
            "pad_enable": 0,
        }
        return "".join(f"{key} = {value}\n" for key, value in keys.items())


def run(*command: object) -> str:
    done = subprocess.run([str(word) for word in command], capture_output=True, text=True, check=False)
    if done.returncode:
        sys.exit(f"{command} failed:\n{done.stderr}")
    return done.stdout


def write_prisms(path: Path, outline: list[tuple[float, float]], *spans: tuple[float, float]) -> Path:
    """An anticlockwise outline, all of it visible from its first corner, raised through spans of z."""
    faces = []
    for span in spans:
        low, high = ([(x, y, z) for x, y in outline] for z in span)
        for a, b in itertools.pairwise([*range(len(outline)), 0]):
            faces += [(low[a], low[b], high[b]), (low[a], high[b], high[a])]
            if a and b:
                faces += [(low[0], low[b], low[a]), (high[0], high[a], high[b])]
    records = (struct.pack("<12x9f2x", *itertools.chain(*face)) for face in faces)
    path.write_bytes(struct.pack("<80xI", len(faces)) + b"".join(records))
    return path


def differences(ours: Pixels, theirs: Pixels) -> tuple[int, int]:
    """How many pixels differ in being solid, and how many of those do not touch their image's edge."""
    solid = np.pad(theirs >= 128, 1, mode="edge")
    rows, columns = np.nonzero((ours >= 128) != solid[1:-1, 1:-1])
    around = np.array([solid[rows + dy, columns + dx] for dy in range(3) for dx in range(3)])
    # Their grey marks an edge too, where a feature or a gap is narrower than a pixel.
    grey = (theirs[rows, columns] > 0) & (theirs[rows, columns] < 255)
    return len(rows), int((~grey & (around.all(0) | ~around.any(0))).sum())


@dataclass(frozen=True)
class Checks:
    trabec: Path
    models: Path
    folder: Path
    read: Callable[[Path], Layers]

    def slice(self, model: Path, out: str, *options: object) -> tuple[dict[str, Any], Layers]:
        report = run(self.trabec, "slice", model, "-o", self.folder / out, "--json", *options)
        return json.loads(report), self.read(self.folder / out)

    def beside_prusa(self, model: Path, screen: Screen, layer: float, at: tuple[int, int]) -> Result:
        profile, settings, out = (self.folder / name for name in ("screen.toml", "screen.ini", "prusa.sl1"))
        profile.write_text(screen.profile())
        settings.write_text(screen.prusa_settings(layer))
        centre = f"{screen.size[0] / 2 + at[0]},{screen.size[1] / 2 + at[1]}"
        run("prusa-slicer", "--export-sla", "--load", settings, "--center", centre, "-o", out, model)
        options = ["--printer", profile, "--layer", layer, f"--position={at[0]},{at[1]}"]
        ours, theirs = self.slice(model, "ours.sl1", "--pattern", "solid", *options)[1], self.read(out)
        if len(ours) != len(theirs) or ours[0]().shape != theirs[0]().shape or not theirs[0]().any():
            return False, f"{len(ours)} layers of {ours[0]().shape}, not {len(theirs)} of {theirs[0]().shape}"
        differing, astray = np.sum([differences(a(), b()) for a, b in zip(ours, theirs, strict=True)], 0)
        return astray == 0, f"{differing} pixels of {len(ours)} layers differ, {astray} away from an edge"

    def orientations(self) -> Iterator[Result]:
        model = write_prisms(
            self.folder / "l.stl", [(0, 0), (30, 0), (30, 6), (8, 6), (8, 18), (0, 18)], (0, 0.5)
        )
        for portrait, mirror_x, mirror_y in itertools.product([False, True], repeat=3):
            # On a portrait screen PrusaSlicer 2.5 swaps a pixel's sides, so there they must be equal.
            screen = Screen((600, 400 if portrait else 320), (60, 40), portrait, mirror_x, mirror_y)
            passed, detail = self.beside_prusa(model, screen, 0.25, (7, -4))
            yield passed, f"the L with {portrait=}, {mirror_x=}, {mirror_y=}: {detail}"

    def real_models(self) -> Iterator[Result]:
        for name in ("spot.stl", "servo-bracket.stl"):
            screen = Screen((3360, 2560), (63.84, 61.44), mirror_x=True)
            # PrusaSlicer drops a last layer that is not full. Ours are dropped when under half full, as here.
            passed, detail = self.beside_prusa(self.models / name, screen, 0.4, (0, 0))
            yield passed, f"{name} beside PrusaSlicer: {detail}"

    def alike(
        self, title: str, model: Path, printer: object, layer: float, *part: str
    ) -> tuple[Result, Layers]:
        """Every format must decode to the same pixels, and these to the reported volume."""
        options = ["--printer", printer, "--layer", layer, *part]
        outputs = [
            self.slice(model, f"out{kind}", *options) for kind in ("", ".goo", ".sl1", ".sl1s", ".nanodlp")
        ]
        report, first = outputs[0]
        same = all(len(layers) == report["layers"] for _, layers in outputs)
        lit = 0.0
        for index in range(len(first)):
            pixels = first[index]()
            same &= pixels.shape == (report["height"], report["width"])
            same &= all(np.array_equal(pixels, layers[index]()) for _, layers in outputs[1:])
            lit += int(pixels.sum(dtype=np.uint64)) / 255
        volume = lit * np.prod(report["pixel_mm"]) * layer
        same &= all(np.isclose(volume, other["volume_mm3"], rtol=1e-6) for other, _ in outputs)
        size = f"{len(first)} layers of {report['width']}×{report['height']}"
        return (same, f"{title}: {size} are alike in all five formats"), first

    def formats(self) -> Iterator[Result]:
        spot = self.models / "spot.stl"
        yield self.alike("a lattice, portrait", spot, "sl1s", 1)[0]
        for printer in ("athena-12k", "saturn-4-ultra-16k"):
            yield self.alike(printer, spot, printer, 10, "--drain", "none")[0]

        profile = self.folder / "small.toml"
        profile.write_text(Screen((120, 80), (60, 60)).profile())
        result, layers = self.alike("tall", spot, profile, 0.01, "--drain", "none")
        yield result[0] and len(layers) > 5000, result[1]

        # Two slabs the size of the 16K screen, with a gap between them.
        outline = [(0.0, 0.0), (211.68, 0.0), (211.68, 118.37), (0.0, 118.37)]
        slabs = write_prisms(self.folder / "slabs.stl", outline, (0, 1), (2, 3))
        result, layers = self.alike("full and blank", slabs, "saturn-4-ultra-16k", 1, "--pattern", "solid")
        greys = [(int(pixels.min()), int(pixels.max())) for pixels in (layer() for layer in layers)]
        yield result[0] and greys == [(255, 255), (0, 0), (255, 255)], f"{result[1]}, with greys {greys}"

    def volumes(self) -> Iterator[Result]:
        listed = re.findall(
            r"^\| (\S+\.stl) \|.*\| ([\d.]+) \|$", (self.models / "SOURCES.md").read_text(), re.MULTILINE
        )
        yield len(listed) == len(list(self.models.glob("*.stl"))) > 0, f"{len(listed)} models have volumes"
        for name, volume in listed:
            report, layers = self.slice(self.models / name, "solid", "--pattern", "solid")
            read = sum(int(layer().sum(dtype=np.uint64)) for layer in layers) / 255 * 0.05**3
            passed = abs(read / float(volume) - 1) < 0.002 and abs(read / report["volume_mm3"] - 1) < 1e-6
            yield (
                passed,
                f"{name}: the layers hold {read:.1f} mm³, {read / float(volume) - 1:+.3%} from {volume}",
            )


def main(trabec: Path, shared: Path) -> int:
    sys.dont_write_bytecode = True
    sys.path.append(str(shared / "tools"))
    read = importlib.import_module("layers").open_layers
    failures = 0
    with tempfile.TemporaryDirectory() as folder:
        checks = Checks(trabec, shared / "models", Path(folder), read)
        groups = (checks.formats(), checks.orientations(), checks.real_models(), checks.volumes())
        for passed, detail in itertools.chain(*groups):
            print("ok    " if passed else "FAILED", detail, flush=True)
            failures += not passed
    return 1 if failures else 0


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    sys.exit(main(Path(sys.argv[1]).resolve(), Path(sys.argv[2])))
