"""The wait on a small log, beside the pandas script's, through each way of running nextbar."""

import json
import statistics
from pathlib import Path

from benchmark.inputs import Shape, write_parquet
from benchmark.peers import PANDAS, check_agreement, peer
from benchmark.processes import Cost, dbt_build, nextbar

FIRST = "`nextbar grade`, the first run on a machine"


def least_dbt_build(folder: Path) -> Cost:
    """What dbt costs before it does any of nextbar's work."""
    (folder / "models").mkdir(parents=True)
    (folder / "models" / "one.sql").write_text("select 1 as one")
    project = {"name": "least", "profile": "nextbar", "flags": {"send_anonymous_usage_stats": False}}
    (folder / "dbt_project.yml").write_text(json.dumps(project))
    return dbt_build(folder / "out", {}, is_parsed=True, project=folder)


def compare(folder: Path, repeats: int) -> None:
    """Every round has other files and another flag, so that nothing but the parsed project can be reused."""
    seconds: dict[str, list[float]] = {}
    for turn in range(repeats):
        here = folder / f"small{turn}"
        settings = write_parquet(Shape(models=2, assets=20, days=500, seed=turn), here) | {"min_sample": turn}
        out, log = here / "out", here / "output.txt"
        if turn == 0:
            seconds[FIRST] = [nextbar(log, "grade", out=out, **settings).seconds]
        costs = {
            PANDAS: peer("pandas", here, here / "pandas", "usual"),
            "`nextbar grade`": nextbar(log, "grade", out=out, **settings),
            "`nextbar check`": nextbar(log, "check", **settings),
            "`dbt build`, with no saved parse": dbt_build(here / "dbt", settings),
            "`dbt build`, with one": dbt_build(here / "parsed", settings, is_parsed=True),
            "`dbt build` of a project that is only `select 1`, with one": least_dbt_build(here / "least"),
        }
        check_agreement(out / "nextbar.duckdb", here / "pandas")
        for name, cost in costs.items():
            seconds.setdefault(name, []).append(cost.seconds)

    print(f"20,000 predictions; median of {repeats}.\n\n| Program | Seconds | Times pandas' wait |\n|---|--:|--:|")
    medians = {name: statistics.median(runs) for name, runs in seconds.items()}
    for name, median in sorted(medians.items(), key=lambda item: item[1]):
        print(f"| {name} | {median:.1f} | {median / medians[PANDAS]:.1f} |")
    print()
