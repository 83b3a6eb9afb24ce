#!/usr/bin/env python3
"""Installs the program with the archive's script, runs it, and removes it: installing.py TRABEC SHARED"""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

PACKAGING = Path(__file__).resolve().parent.parent / "packaging"
PREFIX = "my programs"
ENTRY = "share/applications/trabec.desktop"


def check(trabec: Path, folder: Path) -> None:
    archive, prefix = folder / "archive", folder / PREFIX
    for source, name in [
        (trabec, "bin/trabec"),
        (PACKAGING / "install.sh", "install.sh"),
        (PACKAGING / "trabec.desktop", ENTRY),
    ]:
        (archive / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(source, archive / name)

    def install(*words: str) -> int:
        command = [str(archive / "install.sh"), *words]
        return subprocess.run(command, cwd=folder, capture_output=True, check=False).returncode

    for words in [(PREFIX, "--remove"), ("--help",), ("--remove", PREFIX, "other"), ("archive",)]:
        assert install(*words) == 2 and not prefix.exists(), f"{words} was not refused"
    program = prefix / "bin/trabec"
    assert install(PREFIX) == 0
    assert subprocess.check_output([program, "--version"]).startswith(b"trabec ")
    assert f'Exec="{program}" %f' in (prefix / ENTRY).read_text()
    assert install("--remove", str(prefix)) == 0
    assert not program.exists() and not (prefix / ENTRY).exists()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        check(Path(sys.argv[1]), Path(scratch).resolve())
    print("The script installs and removes the program.")
