"""Inputs of awkward shapes, through each way of running nextbar."""

from collections.abc import Callable
from pathlib import Path

from benchmark.inputs import NOW, Shape, connect, write_parquet
from benchmark.processes import dbt_build, nextbar

Settings = dict[str, object]


def messy_csv(folder: Path) -> Settings:
    folder.mkdir(parents=True)
    with connect(Shape(assets=50, seed=2)) as connection:
        connection.sql("""
            select
                model as "Model", lower(asset) as "Ticker", strftime(as_of, '%d.%m.%Y') as "As Of",
                strftime(timezone('Europe/Berlin', made_at), '%d.%m.%Y %H:%M:%S') as "Made At",
                if(prob_up > 0.5, 'Buy', 'Sell') as "Signal",
                replace(printf('%.1f%%', 100 * prob_up), '.', ',') as "Prob Up"
            from predictions
        """).write_csv(str(folder / "predictions.csv"), sep=";")
        connection.sql("""
            select
                asset as "Symbol", strftime(bar_date, '%b %-d, %Y') as "Date",
                format('${:,.2f}', close) as "Close/Last", printf('%.1fK', volume / 1000) as "Vol."
            from bars
        """).write_csv(str(folder / "bars.csv"))
    files = {name: folder / f"{name}.csv" for name in ("predictions", "bars")}
    return {**files, "now": NOW, "timezone": "Europe/Berlin"}


def small_files(folder: Path) -> Settings:
    shape = Shape(models=1, assets=5000, days=200, seed=3)
    settings = write_parquet(shape, folder)
    (folder / "prices").mkdir()
    with connect(shape) as connection:
        for asset, rows in connection.table("bars").df().groupby("asset"):
            rows.drop(columns="asset").to_csv(folder / "prices" / f"{asset}.csv", index=False)
    return settings | {"bars": folder / "prices"}


def hourly_snapshots(folder: Path) -> Settings:
    shape = Shape(assets=1, days=6000, seed=4)
    settings = write_parquet(shape, folder)
    with connect(shape) as connection:
        connection.sql("""
            select
                asset, timezone('UTC', date + to_hours(15 + range)) as observed_at,
                if(range < 6, close * (1 + (range - 3) / 1000), close) as close
            from market cross join range(22)
        """).write_parquet(str(folder / "bars.parquet"))
    return settings


CASES: dict[str, Callable[[Path], Settings]] = {
    "1 million, messy CSV": messy_csv,
    "1 million, bars in 5,000 CSV files": small_files,
    "1 million, 2,000 models": lambda folder: write_parquet(Shape(models=2000, assets=2, days=250, seed=6), folder),
    "60,000, one asset with 132,000 hourly snapshots": hourly_snapshots,
    "1 million, horizon 60": lambda folder: write_parquet(Shape(assets=50, horizon=60, seed=7), folder),
    "1 million, half of them repeats": lambda folder: write_parquet(Shape(assets=25, repeated_share=1, seed=8), folder),
    "10 million, 50 models": lambda folder: write_parquet(Shape(models=50, days=400, seed=9), folder),
}


def time_all(folder: Path) -> None:
    print("| Input | `dbt build` | `nextbar grade` | `nextbar diff` |\n|---|--:|--:|--:|")
    for number, (name, write) in enumerate(CASES.items()):
        case = folder / str(number)
        settings, log = write(case), case / "output.txt"
        costs = [dbt_build(case / "dbt", settings), nextbar(log, "grade", out=case / "new", **settings)]
        # Graded half a year earlier, so that the diff has changes to find.
        nextbar(log, "grade", out=case / "old", **settings | {"now": "2025-07-01T00:00:00Z"})
        costs.append(nextbar(log, "diff", case / "old", case / "new"))
        print(f"| {name} | {' | '.join(f'{cost.seconds:.1f}' for cost in costs)} |", flush=True)
