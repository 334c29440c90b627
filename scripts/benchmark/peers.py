"""nextbar beside pandas with scikit-learn, and Polars, on one input in one run."""

import json
import shutil
import sys
from collections.abc import Callable
from datetime import datetime
from pathlib import Path
from typing import Any

import duckdb

from benchmark.inputs import Shape, write_parquet
from benchmark.processes import Cost, apart, dbt_build, measure, nextbar

PANDAS, TUNED, POLARS = "pandas + scikit-learn", "The same, tuned by hand", "Polars"
WHOLE = "`dbt build`, every mart"
COMPARED = ["tp", "fp", "fn", "tn", "accuracy", "precision", "recall", "f1", "auc", "average_precision"]


def peer(name: str, inputs: Path, out: Path, *options: str) -> Cost:
    out.mkdir()
    return measure([sys.executable, "-m", f"benchmark.{name}_peer", inputs, out, *options], out / "output.txt")


def check_agreement(database: Path, peer_output: Path) -> None:
    """Raise unless the peer has every scorecard row, with the same counts and ratios to 1e-9."""
    with duckdb.connect(database, read_only=True) as connection:
        for grain in ["model", "asset", "weekday"]:
            keys = ", ".join(dict.fromkeys(["model", "model_version", "horizon", grain]))
            agree = " and ".join(f"abs(ours.{name} - theirs.{name}) <= 1e-9" for name in COMPARED)
            differing = connection.execute(
                f"from scorecard_by_{grain} as ours full join read_parquet(?) as theirs using ({keys})"
                f" where ({agree}) is not true limit 1",
                [str(peer_output / f"scorecard_by_{grain}.parquet")],
            ).fetchall()
            if differing:
                raise RuntimeError(f"{peer_output.name} differs by {grain}: {differing[0]}")


def node_results(out: Path) -> Any:
    return json.loads((out / "target" / "run_results.json").read_text())["results"]


def after_grading(out: Path) -> float:
    """The seconds that the scores, the audit and the tests took."""
    ends = {
        result["unique_id"]: datetime.fromisoformat(step["completed_at"])
        for result in node_results(out)
        for step in result["timing"]
    }
    return (max(ends.values()) - ends["model.nextbar.graded_predictions"]).total_seconds()


def print_slowest(out: Path) -> None:
    print("\n| Slowest models (two run at a time) | Seconds |\n|---|--:|")
    for result in sorted(node_results(out), key=lambda result: -result["execution_time"])[:8]:
        print(f"| `{result['unique_id'].split('.')[2]}` | {result['execution_time']:.1f} |")


def shape_of(millions: float) -> Shape:
    return Shape(assets=max(1, round(50 * millions)))


def compare(folder: Path, millions: float, repeats: int) -> None:
    full = apart(write_parquet, shape_of(millions), folder / "full")
    tenth = apart(write_parquet, shape_of(millions / 10), folder / "tenth")
    programs: dict[str, Callable[[Path], Cost]] = {
        PANDAS: lambda out: peer("pandas", folder / "full", out, "usual"),
        TUNED: lambda out: peer("pandas", folder / "full", out, "tuned"),
        POLARS: lambda out: peer("polars", folder / "full", out),
        WHOLE: lambda out: dbt_build(out, full),
        "The same, with a saved parse": lambda out: dbt_build(out, full, is_parsed=True),
        "The same, with a 2 GB limit": lambda out: dbt_build(out, full, memory_limit="2GB"),
        "The same, on a tenth of the rows": lambda out: dbt_build(out, tenth),
        "`nextbar grade`": lambda out: nextbar(folder / "output.txt", "grade", out=out, **full),
    }
    costs: dict[str, list[Cost]] = {name: [] for name in programs}
    # Programs take turns, so that a slow spell of the machine falls on all of them.
    for _ in range(repeats):
        for name, run in programs.items():
            shutil.rmtree(folder / name, ignore_errors=True)
            costs[name].append(run(folder / name))
    for name in (PANDAS, TUNED, POLARS):
        check_agreement(folder / WHOLE / "nextbar.duckdb", folder / name)

    print(f"{millions:g} million predictions; median of {repeats}. The peers agree with nextbar.\n")
    print("| Program | Seconds | Range | Peak GB | Speed against pandas | Against tuned |\n|---|--:|--:|--:|--:|--:|")
    for runs in costs.values():
        runs.sort(key=lambda cost: cost.seconds)
    for name, runs in costs.items():
        seconds = runs[repeats // 2].seconds
        ratios = [f"{costs[base][repeats // 2].seconds / seconds:.1f}x" for base in (PANDAS, TUNED)]
        ratio = "|" if "tenth" in name else " | ".join(ratios)
        spread = f"{runs[0].seconds:.1f} to {runs[-1].seconds:.1f}"
        print(f"| {name} | {seconds:.1f} | {spread} | {max(cost.peak_gb for cost in runs):.1f} | {ratio} |")
    print_slowest(folder / WHOLE)
    print(f"\nOf the last such build, {after_grading(folder / WHOLE):.0f} s came after graded_predictions was stored.")


def run_alone(folder: Path, millions: float) -> None:
    """One whole build, for sizes that the peers cannot hold in memory."""
    cost = dbt_build(folder / "out", apart(write_parquet, shape_of(millions), folder / "inputs"))
    print(f"{millions:g} million predictions, every mart: {cost.seconds:.0f} s, peak {cost.peak_gb:.1f} GB.")
    print_slowest(folder / "out")
