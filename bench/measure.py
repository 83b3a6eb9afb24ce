"""What every group of rows shares: timing a whole command, generated inputs, and the table."""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

Word = str | Path | int | float


class MissingPeer(Exception):
    """A row needs a program that was not given. The message is the option that names it."""


@dataclass(frozen=True)
class Cost:
    """Seconds of CPU (user and system) and of the clock, peak memory, and what was printed."""

    cpu: float
    wall: float
    mib: float
    output: str


@dataclass(frozen=True)
class Row:
    """A ratio of two measurements from one run, and the bound that it should keep."""

    name: str
    ours: float
    other: float
    unit: str
    at_least: float | None = None
    """A bound on other / ours."""
    at_most: float | None = None
    """A bound on ours / other."""

    @property
    def ratio(self) -> float:
        return self.ours / self.other if self.at_most is not None else self.other / self.ours

    @property
    def met(self) -> bool:
        return (self.at_least or 0) <= self.ratio <= (self.at_most or float("inf"))

    def __str__(self) -> str:
        goal = f"≥ {self.at_least:g}" if self.at_least else f"≤ {self.at_most:g}" if self.at_most else ""
        cells = f"{self.ours:9.4g} {self.other:9.4g} {self.unit:9} {self.ratio:8.2f}× {goal:7}"
        return f"{self.name:58} {cells} {'' if self.met else 'SHORT'}".rstrip()


HEADING = f"{'':58} {'ours':>9} {'beside':>9} {'':9} {'ratio':>9} goal"


def run(command: Sequence[Word], environment: Mapping[str, str] | None = None) -> Cost:
    """Runs a command once. GNU time starts it, since a child of Python inherits Python's peak memory."""
    with tempfile.NamedTemporaryFile("r") as peak, tempfile.TemporaryFile("w+") as out:
        words = ["/usr/bin/time", "--format=%M", f"--output={peak.name}", *map(str, command)]
        with tempfile.TemporaryFile("w+") as errors:
            start = time.perf_counter()
            child = subprocess.Popen(
                words, stdout=out, stderr=errors, env={**os.environ, **(environment or {})}
            )
            _, status, usage = os.wait4(child.pid, 0)
            wall = time.perf_counter() - start
            child.returncode = os.waitstatus_to_exitcode(status)
            if child.returncode:
                errors.seek(0)
                sys.exit(f"{' '.join(words[3:])} failed:\n{errors.read()[-2000:]}")
        out.seek(0)
        return Cost(usage.ru_utime + usage.ru_stime, wall, int(peak.read()) / 1024, out.read())


def remove(path: Path) -> None:
    if path.is_dir():
        shutil.rmtree(path)
    path.unlink(missing_ok=True)


@dataclass
class Bench:
    """One run of the benchmark: its options, and a folder that is removed afterwards."""

    options: argparse.Namespace
    folder: Path
    _inputs: set[Path] = field(default_factory=set)

    @property
    def trabec(self) -> Path:
        return Path(self.options.trabec)

    def peer(self, option: str) -> Path:
        """The path given for `--option`. Without one, the rest of the group is skipped."""
        path = getattr(self.options, option.replace("-", "_"))
        if path is None:
            raise MissingPeer(f"--{option}")
        return Path(path)

    def model(self, kind: str, amount: int) -> Path:
        """An STL from `make-samples KIND AMOUNT`, made once."""
        path = self.folder / f"{kind}-{amount}.stl"
        if path not in self._inputs:
            run([self.options.samples or self.trabec.with_name("make-samples"), kind, amount, path])
            self._inputs.add(path)
        return path

    def best(
        self,
        command: Sequence[Word],
        environment: Mapping[str, str] | None = None,
        writes: Path | None = None,
    ) -> Cost:
        """The least of each cost over the repeats, for us and peers alike. Slow commands run once."""
        costs: list[Cost] = []
        while len(costs) < self.options.repeats and not (costs and costs[0].cpu > 10):
            if writes:
                remove(writes)
            costs.append(run(command, environment))
        least = (min(cost.cpu for cost in costs), min(cost.wall for cost in costs))
        return Cost(*least, min(cost.mib for cost in costs), costs[0].output)
