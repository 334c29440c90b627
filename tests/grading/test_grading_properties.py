"""Seeded messy inputs: the SQL equals the rules in plain Python, and what should not matter does not."""

import copy
import dataclasses
import os
import random
import subprocess
import sys
from collections import Counter
from datetime import datetime, timedelta

import pytest
import reference_grader as reference
from harness import NOW, ROOT, build_rows
from messy_inputs import ASSETS, messy_inputs

GRADES = "select * exclude (source_file, source_row) from graded_predictions order by prediction_id"
SETTINGS = {"max_invalid_share": 1, "select": "+graded_predictions"}


@pytest.fixture(scope="module")
def inputs():
    return messy_inputs()


@pytest.fixture(scope="module")
def graded(inputs, tmp_path_factory):
    return build_rows(tmp_path_factory.mktemp("messy"), *inputs, max_invalid_share=1)


@pytest.fixture(scope="module")
def expected(inputs):
    predictions, bars = copy.deepcopy(inputs)
    for asset, code in ASSETS.items():
        own, days, now = (
            [bar for bar in bars if bar["asset"] == asset],
            reference.calendar(code),
            datetime.fromisoformat(NOW),
        )
        reference.check_bars(own, days, now)
        reference.grade_predictions([row for row in predictions if row["asset"] == asset], own, days, now)
    return predictions, bars


def test_bars_get_the_reference_status(graded, expected):
    actual = graded.rows("select asset, bar_date, status from checked_bars order by source_row")

    # Which of two equal rows is chosen is not specified, so statuses are counted by day.
    def key(row, bar):
        return row["asset"], row["bar_date"], bar["status"]

    assert Counter(map(key, actual, actual, strict=True)) == Counter(map(key, actual, expected[1], strict=True))
    assert len({bar["status"] for bar in actual}) == 7


def test_predictions_get_the_reference_grade(graded, expected):
    actual = graded.rows("select * from graded_predictions order by source_row")
    for row, wanted in zip(actual, expected[0], strict=True):
        assert [row[name] for name in ["status", "is_hit", "is_covered"]] == [
            wanted.get(name) for name in ["status", "is_hit", "is_covered"]
        ], wanted
        if row["status"] != "invalid":
            dates = reference.calendar(ASSETS[row["asset"]]).dates
            assert (row["base_date"], row["target_date"]) == (dates[wanted["base"]], dates[wanted["target"]]), wanted
        if "actual_return" in wanted:
            assert row["actual_return"] == pytest.approx(wanted["actual_return"], abs=1e-12)
    assert len({row["status"] for row in actual}) == 13


def test_row_order_changes_nothing(graded, inputs, tmp_path):
    predictions, bars = (random.Random(1).sample(rows, len(rows)) for rows in inputs)
    shuffled = build_rows(tmp_path, predictions, bars, max_invalid_share=1)
    assert shuffled.rows(GRADES) == graded.rows(GRADES)
    for grain in ["model", "asset", "weekday"]:
        query = f"select * exclude (first_date, last_date) from scorecard_by_{grain} order by all"
        assert shuffled.rows(query) == [pytest.approx(row, abs=1e-9) for row in graded.rows(query)]


def test_weekend_copies_and_mid_candle_snapshots_change_no_grade(graded, inputs, tmp_path):
    draw, extra = random.Random(2), []
    for bar in graded.rows("select * from checked_bars where status = 'real' order by source_row"):
        days = reference.calendar(ASSETS[bar["asset"]])
        day = days.dates.index(bar["bar_date"])
        mid_candle = days.opens[day] + timedelta(minutes=draw.randint(1, 120))
        extra.append({"asset": bar["asset"], "observed_at": mid_candle, "close": bar["close"] * draw.uniform(0.9, 1.1)})
        for gap in range(1, (days.dates[day + 1] - bar["bar_date"]).days):
            extra.append({"asset": bar["asset"], "bar_date": bar["bar_date"] + timedelta(gap), "close": bar["close"]})
    assets = tmp_path / "assets.csv"
    assets.write_text("asset,calendar\n" + "".join(f"{asset},{code}\n" for asset, code in ASSETS.items()))
    assert build_rows(tmp_path, inputs[0], inputs[1] + extra, assets=assets, **SETTINGS).rows(GRADES) == graded.rows(
        GRADES
    )


def test_the_machine_time_zone_changes_no_grade(graded, tmp_path):
    files = {name: str(graded.db.with_name(f"{name}.csv")) for name in ["predictions", "bars"]}
    script = f"import harness; harness.build({str(tmp_path)!r}, **{files | SETTINGS!r})"
    environment = os.environ | {"TZ": "Pacific/Kiritimati", "PYTHONPATH": str(ROOT / "tests" / "support")}
    subprocess.run([sys.executable, "-c", script], env=environment, check=True)
    elsewhere = dataclasses.replace(graded, db=tmp_path / "nextbar.duckdb")
    assert elsewhere.rows(GRADES) == graded.rows(GRADES)
