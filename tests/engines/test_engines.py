"""Every mart on PostgreSQL and on Spark equals DuckDB's. Run with `make test-engines`."""

import re
from datetime import date, timedelta

import duckdb
import pandas as pd
import pytest
from harness import CASES, ROOT, build
from messy_inputs import messy_inputs
from messy_periods import messy_periods

pytestmark = pytest.mark.engines

MARTS = sorted(path.stem for path in (ROOT / "models" / "marts").rglob("*.sql"))
NAMES = {"a": "it's {{ b }} 100% \\ 모델", "b": 'Zed "b" --'}
# In the demo, a table this long has a row for each prediction or bar, unless it is a calendar's.
INPUT_SIZED_ROWS = 2500
CALENDAR_TABLES = {"int_nextbar__sessions", "int_nextbar__slots"}
VENUE = {"timezone": "America/New_York", "opens": "17:00", "closes": "17:00", "weekdays": [1, 2, 3, 4, 5]}


def worked_cases(folder):
    """Tables of text."""
    for name in ["predictions", "bars", "assets"]:
        rows = duckdb.connect().read_csv(str(CASES / f"{name}.csv"), all_varchar=True)
        rows.write_parquet(str(folder / f"{name}.parquet"))
    return {"min_sample": 2}


def awkward(folder):
    """Typed tables with every status, long horizons, a user's calendar, mapped columns and names that need quoting."""
    predictions, bars = (pd.DataFrame(rows) for rows in messy_inputs())
    predictions = predictions.assign(model=predictions.model.map(NAMES), interval_level=0.8)
    predictions["reported_hit"] = predictions.index % 3 == 0
    # Clock times in New York, some in the hours that daylight saving skips or repeats.
    predictions["made_at"] = predictions.made_at.dt.tz_convert("America/New_York").dt.tz_localize(None)
    predictions.loc[:1, "made_at"] = pd.to_datetime(["2024-11-03 01:30", "2024-03-10 02:30"])
    predictions.rename(columns={"asset": "My Ticker"}).to_parquet(folder / "predictions.parquet")
    # A spare asset, with no calendar.
    bars = pd.concat([bars, bars[bars.asset == "AAA"].head(5).assign(asset="7203")], ignore_index=True)
    bars.assign(open=bars.close * (1 + (bars.index % 5 - 2) / 100)).to_parquet(folder / "bars.parquet")
    calendars = {"eurusd=x": "venue", "AAA": "XNYS", "BBB": "XNYS"}
    pd.DataFrame(calendars.items(), columns=["asset", "calendar"]).to_parquet(folder / "assets.parquet")
    days = [{"calendar": "XNYS", "date": date(2024, 10, 1) + timedelta(n), "is_closed": True} for n in range(2)]
    pd.DataFrame(days).to_parquet(folder / "calendar_overrides.parquet")
    return {
        "min_sample": 5,
        "max_invalid_share": 1,
        "timezone": "America/New_York",
        "calendars": {"venue": VENUE},
        "compare_models": [NAMES["b"]],
        "prediction_columns": {"asset": "My Ticker", "model_version": {"value": "it's \\ 2"}},
    }


def hourly(folder):
    """Hourly bars on three calendars, entered at the open, with calls on either side of each deadline."""
    predictions, bars, now = messy_periods("1h")
    pd.DataFrame(predictions).to_parquet(folder / "predictions.parquet")
    pd.DataFrame(bars).to_parquet(folder / "bars.parquet")
    return {"now": now.isoformat(), "entry": "open", "min_sample": 5, "max_invalid_share": 1}


def weekly(folder):
    """Weekly bars, entered at a stated price, with a split and a delisting."""
    predictions, bars, now = messy_periods("1w")
    pd.DataFrame(predictions).to_parquet(folder / "predictions.parquet")
    pd.DataFrame(bars).to_parquet(folder / "bars.parquet")
    actions = [("AAA", date(2024, 6, 4), "split", "3:2"), ("600000.SS", date(2024, 11, 20), "delisting", "1.5")]
    pd.DataFrame(actions, columns=["asset", "date", "action", "value"]).to_parquet(folder / "actions.parquet")
    return {"now": now.isoformat(), "entry": "stated", "min_sample": 5, "max_invalid_share": 1}


def log_alone(folder):
    """No bars: the outcomes are the log's own, and its columns have everyday names."""
    days = pd.bdate_range("2024-04-01", periods=35)
    rows = [
        {"ticker": asset, "date": day.date(), "signal": (n + shift) % 2, "actual_return": ((n * shift) % 7 - 3) / 200}
        for shift, asset in enumerate(["AAPL", "MSFT"], start=2)
        for n, day in enumerate(days)
    ]
    pd.DataFrame(rows).to_parquet(folder / "predictions.parquet")
    return {"min_sample": 5}


def in_order(rows):
    """Only a file's rows have numbers that last, and only DuckDB works out the digest."""
    table = pd.DataFrame(rows).drop(columns=["source_file", "source_row", "input_digest"], errors="ignore")
    if "trace" in table:
        table["trace"] = table.trace.replace(r"^Row \d+", "Row", regex=True)
    order = table.map(lambda value: f"{value + 0:.6f}" if isinstance(value, float) else str(value))
    exact_first = sorted(table.columns, key=lambda name: table[name].dtype.kind == "f")
    return table.loc[order.sort_values(exact_first).index].reset_index(drop=True)


def build_on(engine, folder, monkeypatch, schema, **settings):
    monkeypatch.setenv("NEXTBAR_SCHEMA", schema)
    return build(folder / engine.target, command=f"build --target {engine.target}", parse=True, **settings)


def assert_same_rows(actual, wanted, name):
    pd.testing.assert_frame_equal(in_order(actual), in_order(wanted), rtol=1e-9, atol=1e-9, obj=name)


def assert_same_marts(engine, schema, expected):
    assert {"graded_predictions", "grading_run", "scorecard_by_model", "findings"} <= set(MARTS)
    assert engine.rows(f"select is_complete from {schema}.grading_run") == [{"is_complete": True}]
    # A build on Spark takes minutes, so every mart that differs is named at once.
    differences = []
    for mart in MARTS:
        try:
            assert_same_rows(engine.rows(f"select * from {schema}.{mart}"), expected.rows(f"from {mart}"), mart)
        except AssertionError as error:
            differences.append(f"{mart}: {error}")
    assert not differences, "\n".join(differences)
    zone = "current_timezone()" if engine.target == "spark" else "current_setting('timezone')"
    assert engine.rows(f"select {zone} as zone") == [{"zone": "Asia/Seoul"}]


def test_the_demo(engine, tmp_path, monkeypatch):
    build_on(engine, tmp_path, monkeypatch, "demo", now=None)
    expected = build(tmp_path, parse=True, now=None)
    assert_same_marts(engine, "demo", expected)
    for macro in ["metrics", "auc", "curve"]:
        call = f"nextbar.classification_{macro}(ref('graded_predictions'),'is_hit','prob_up',group_by=['model'])"
        ours, theirs = (
            build(
                tmp_path, command=f"compile --target {target} --inline {{{{{call}}}}}", parse=True, now=None
            ).log.partition("inline node is:")[2]
            for target in ["duckdb", engine.target]
        )
        assert_same_rows(engine.rows(theirs), expected.rows(ours), macro)
    if engine.target == "spark":
        assert_spark_plans_scale(engine, tmp_path / "spark" / "target" / "compiled", expected)


@pytest.mark.parametrize("write", [worked_cases, awkward, hourly, weekly, log_alone])
def test_tables(engine, tmp_path, monkeypatch, write):
    settings, schema = write(tmp_path), write.__name__
    files = {path.stem: path for path in tmp_path.glob("*.parquet")}
    for name, path in files.items():
        engine.load(f"{schema}_{name}", path)
    build_on(engine, tmp_path, monkeypatch, schema, **settings, **{name: f"raw.{schema}_{name}" for name in files})
    assert_same_marts(engine, schema, build(tmp_path, **settings, **files))


def test_a_materialized_view_is_an_input(engine, tmp_path, monkeypatch):
    if engine.target != "postgres":
        pytest.skip("Only PostgreSQL has materialized views.")
    settings = worked_cases(tmp_path)
    files = {path.stem: path for path in tmp_path.glob("*.parquet")}
    for name, path in files.items():
        engine.load(f"stored_{name}", path)
        engine.connection.cursor().execute(f"create materialized view raw.{name} as table raw.stored_{name}")
    build_on(engine, tmp_path, monkeypatch, "views", **settings, **{name: f"raw.{name}" for name in files})
    assert_same_marts(engine, "views", build(tmp_path, **settings, **files))


def test_a_file_is_refused_with_the_reason(engine, tmp_path, monkeypatch):
    files = {name: CASES / f"{name}.csv" for name in ["predictions", "bars"]}
    done = build_on(engine, tmp_path, monkeypatch, "files", check=False, select="+int_nextbar__gate", **files)
    assert "files are read on DuckDB only" in done.errors


def children(plan):
    return [plan.children().apply(index) for index in range(plan.children().size())]


def is_input_sized(plan, tables):
    """Whether a plan's rows are predictions or bars that no aggregate has reduced."""
    if plan.nodeName() == "Aggregate":
        return False
    if plan.nodeName() == "LogicalRelation":
        return plan.catalogTable().get().identifier().table() in tables
    return any(is_input_sized(child, tables) for child in children(plan))


def steps_that_do_not_scale(plan, tables):
    steps = children(plan)
    if plan.nodeName() == "Window" and plan.partitionSpec().isEmpty() and is_input_sized(plan, tables):
        yield "a window in one partition"
    is_loose_join = plan.nodeName() == "Join" and not re.search(" (=|<=>) ", plan.condition().toString())
    if is_loose_join and all(is_input_sized(step, tables) for step in steps):
        yield "a join without an equality"
    for step in steps:
        yield from steps_that_do_not_scale(step, tables)


def assert_spark_plans_scale(engine, compiled, on_duckdb):
    tables = {
        row["table_name"]
        for row in on_duckdb.rows("select table_name from information_schema.tables")
        if on_duckdb.one(f"select count(*) as n from {row['table_name']}")["n"] > INPUT_SIZED_ROWS
    } - CALENDAR_TABLES
    assert {"graded_predictions", "checked_bars", "int_nextbar__prices", "int_nextbar__other_moves"} <= tables

    def faults(sql):
        return list(steps_that_do_not_scale(engine.session.sql(sql)._jdf.queryExecution().optimizedPlan(), tables))

    assert faults("select rank() over (order by prob_up) from demo.graded_predictions")
    assert faults("select 1 from demo.graded_predictions join demo.checked_bars on bar_date > base_date")
    models = [path for path in compiled.rglob("*.sql") if ".yml" not in str(path)]
    assert {"int_nextbar__findings", "int_nextbar__audit_clusters", *MARTS} <= {path.stem for path in models}
    assert {path.stem: found for path in models if (found := faults(path.read_text()))} == {}
