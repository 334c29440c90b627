"""How the time grows with the rows, for hourly bars and for a column a model; and inputs that are mostly bars."""

from collections.abc import Callable
from pathlib import Path

import duckdb

from benchmark.inputs import NOW, Shape, connect, write_parquet
from benchmark.peers import shape_of
from benchmark.processes import apart, dbt_build

Settings = dict[str, object]


def coins(folder: Path, n_assets: int, n_bars: int, minutes: int, n_models: int, every: int = 1) -> Settings:
    """Random walks around the clock from 2024, and models that guess on every so many bars."""
    folder.mkdir(parents=True)
    with duckdb.connect() as connection:
        connection.execute(f"""
            set enable_progress_bar = false;
            create table bars as
            select
                printf('C%03d-USD', assets.range) as asset,
                timezone('UTC', timestamp '2024-01-01' + to_minutes({minutes} * steps.range)) as open_time,
                100 * exp(sum(hash(concat(assets.range, '/', steps.range)) / 2 ** 64 - 0.5)
                    over (partition by assets.range order by steps.range) / 500) as close
            from range({n_assets}) as assets cross join range({n_bars}) as steps;

            create view predictions as
            select
                concat('model_', range) as model, asset, open_time + to_minutes({minutes}) as made_at,
                hash(concat(range, asset, epoch(open_time))) / 2 ** 64 as prob_up
            from bars cross join range({n_models})
            where epoch(open_time) % ({every * minutes} * 60) = 0;
        """)
        for name in ("predictions", "bars"):
            connection.table(name).write_parquet(str(folder / f"{name}.parquet"))
    return {"predictions": folder / "predictions.parquet", "bars": folder / "bars.parquet", "now": NOW}


def hourly(folder: Path, millions: float) -> Settings:
    return coins(folder, n_assets=round(10 * millions), n_bars=10_000, minutes=60, n_models=10)


def wide(folder: Path, millions: float) -> Settings:
    shape = shape_of(millions)
    settings = write_parquet(shape, folder)
    with connect(shape) as connection:
        table = connection.sql("pivot predictions on model using max(prob_up) group by asset, as_of")
        table.write_parquet(str(folder / "predictions.parquet"))
        return settings | {"prediction_columns": {"prob_up": {"models": table.columns[2:]}}}


def whole_market(folder: Path) -> Settings:
    """A small log, with the prices of every listed stock."""
    shape = Shape(models=1, assets=2500, seed=5)
    settings = write_parquet(shape, folder)
    with connect(shape) as connection:
        connection.sql("from predictions where asset < 'S0010'").write_parquet(str(folder / "predictions.parquet"))
    return settings


def time_all(folder: Path, millions: float) -> None:
    shapes: dict[str, Callable[[Path, float], Settings]] = {"Hourly bars": hourly, "A column for each model": wide}
    print(f"| Input | {millions / 10:g} million | {millions:g} million | Growth |\n|---|--:|--:|--:|")
    for name, write in shapes.items():
        cases = {size: folder / f"{write.__name__}{size}" for size in (millions / 10, millions)}
        few, many = (dbt_build(case / "out", apart(write, case, size)).seconds for size, case in cases.items())
        print(f"| {name} | {few:.0f} | {many:.0f} | {many / few:.1f}x |", flush=True)


def time_many_bars(folder: Path) -> None:
    cases = {
        "A year of one-minute bars for 20 coins": apart(coins, folder / "minutes", 20, 365 * 24 * 60, 1, 1, 10),
        "Eight years of 2,500 stocks, ten of them predicted": apart(whole_market, folder / "market"),
    }
    print("| Input | Seconds | Peak GB |\n|---|--:|--:|")
    for number, (name, settings) in enumerate(cases.items()):
        cost = dbt_build(folder / f"out{number}", settings, memory_limit="3GB")
        print(f"| {name} | {cost.seconds:.0f} | {cost.peak_gb:.1f} |", flush=True)
