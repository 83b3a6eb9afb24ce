"""Meshes a 50 mm cube of 20% gyroid sheet, as one must for a slicer that takes only triangles."""

import sys
from pathlib import Path

import numpy as np

SIDE, CELL, STEP, THRESHOLD = 50.0, 5.0, 0.2, 0.310
RECORD = np.dtype([("normal", "<f4", 3), ("corners", "<f4", (3, 3)), ("spare", "<u2")])


def main(out: Path) -> None:
    # Not at the top, so that the benchmark's other rows need no scikit-image.
    from skimage.measure import marching_cubes

    # One sample beyond each face closes the surface.
    along = (np.arange(round(SIDE / STEP) + 2, dtype=np.float32) - 0.5) * STEP - SIDE / 2
    x, y, z = np.meshgrid(*[along * np.float32(2 * np.pi / CELL)] * 3, indexing="ij", sparse=True)
    field = np.abs(np.sin(x) * np.cos(y) + np.sin(y) * np.cos(z) + np.sin(z) * np.cos(x)) - THRESHOLD
    closed = np.pad(field[1:-1, 1:-1, 1:-1], 1, constant_values=THRESHOLD)
    vertices, faces, _, _ = marching_cubes(closed, 0, spacing=(STEP,) * 3)
    vertices -= (SIDE / 2, SIDE / 2, 0)
    with out.open("wb") as file:
        file.write(bytes(80) + len(faces).to_bytes(4, "little"))
        # In blocks, so that the peak memory is the meshing's and not the file's.
        for block in np.array_split(faces, 100):
            records = np.zeros(len(block), RECORD)
            records["corners"] = vertices[block]
            records.tofile(file)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
