"""Runs a command as its own process, and measures it."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


@dataclass(frozen=True)
class Cost:
    seconds: float
    peak_gb: float


def apart[Result](function: Callable[..., Result], *arguments: object) -> Result:
    """Call a function in another process. A child's peak memory starts at its parent's, so this one must stay small."""
    with ProcessPoolExecutor(1) as pool:
        return pool.submit(function, *arguments).result()


def measure(command: Sequence[str | Path], log: Path, environment: Mapping[str, str] | None = None) -> Cost:
    """Wall time and peak resident memory, start-up included. A command that fails raises with its output."""
    start = time.perf_counter()
    with log.open("wb") as output:
        process = subprocess.Popen(
            command, cwd=ROOT / "scripts", env={**os.environ, **(environment or {})}, stdout=output, stderr=output
        )
        _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise RuntimeError(f"{command[0]} failed:\n{log.read_text()[-3000:]}")
    bytes_per_unit = 1 if sys.platform == "darwin" else 1024
    return Cost(time.perf_counter() - start, usage.ru_maxrss * bytes_per_unit / 1e9)


def dbt_build(
    out: Path,
    settings: Mapping[str, object],
    memory_limit: str | None = None,
    select: str = "",
    *,
    is_parsed: bool = False,
    project: Path = ROOT,
) -> Cost:
    """`dbt build` into out/nextbar.duckdb: as in a fresh clone, or with the parse that an earlier run saved."""
    out.mkdir(parents=True)
    dbt = Path(sys.executable).with_name("dbt")
    variables = json.dumps({f"nextbar_{name}": value for name, value in settings.items()}, default=str)
    options: list[str | Path] = ["--vars", variables, "--project-dir", project, "--profiles-dir", ROOT]
    options += ["--target-path", out / "target", "--log-path", out]
    environment = {"NEXTBAR_DB": str(out / "nextbar.duckdb")}
    if memory_limit:
        environment["NEXTBAR_MEMORY_LIMIT"] = memory_limit
    if is_parsed:
        measure([dbt, "parse", *options], out / "output.txt", environment)
    return measure([dbt, "build", *options, *(["--select", select] if select else [])], out / "output.txt", environment)


def nextbar(log: Path, *words: str | Path, **settings: object) -> Cost:
    """The command, with each setting as a flag."""
    flags = [f"--{name.replace('_', '-')}={value}" for name, value in settings.items()]
    return measure([sys.executable, "-m", "nextbar", *words, *flags], log)
