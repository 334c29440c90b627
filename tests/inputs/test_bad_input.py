"""Bad input stops the build, says why, and leaves the marts and the files as they were."""

import duckdb
import pytest
from harness import build, refusal, write_csv

BARS = [{"asset": "ACME", "bar_date": f"2024-03-{day}", "close": day} for day in (11, 12, 13)]
CALL = {"asset": "ACME", "as_of": "2024-03-11", "prob_up": 0.6}
EVERY_DAY = [{"asset": "ACME", "bar_date": f"2024-03-{day:02}", "close": day} for day in range(1, 29)]


def files(folder, predictions=(CALL,), bars=BARS):
    return {
        name: write_csv(folder / f"{name}.csv", rows) for name, rows in [("predictions", predictions), ("bars", bars)]
    }


def marts(done):
    with duckdb.connect(done.db) as connection:
        tables = connection.sql("select table_name from duckdb_tables() where schema_name = 'main'").fetchall()
        return {name: connection.sql(f"from {name} order by all").fetchall() for (name,) in tables}


@pytest.fixture(scope="module")
def good(tmp_path_factory):
    folder = tmp_path_factory.mktemp("good")
    done = build(folder, **files(folder, [CALL] * 19 + [CALL | {"as_of": "2024-02-30"}]))
    return done, marts(done)


def test_invalid_rows_at_the_limit_are_kept(good):
    assert good[0].one("select n_predictions, n_invalid from scorecard_by_model") == {
        "n_predictions": 20,
        "n_invalid": 1,
    }


@pytest.mark.parametrize(
    ("inputs", "settings", "words"),
    [
        (
            {"predictions": [CALL] * 18 + [CALL | {"as_of": "2024-02-30"}]},
            {},
            ["1 of 19", "predictions.csv", "as_of", "2024-02-30", "nextbar_max_invalid_share"],
        ),
        ({"predictions": [CALL, CALL | {"prob_up": -0.2}]}, {}, ["row 2 of", "prob_up is not from 0 to 1"]),
        ({"bars": [bar | {"close": 0} for bar in BARS]}, {}, ["All 3 bars", "bars.csv", "close"]),
        ({"bars": EVERY_DAY}, {}, ["ACME", "XNYS", "bars.csv", "2024-03-02", "nextbar_calendar: 24/7"]),
        ({}, {"bars": "absent.csv"}, ["absent.csv"]),
        ({}, {"bars": None}, ["no outcomes or prices of its own", "nextbar_bars"]),
        ({}, {"min_sample": "many"}, ["nextbar_min_sample", "many", "whole number"]),
        ({}, {"threshold": 50}, ["nextbar_threshold", "from 0 to 1"]),
        ({}, {"now": "2024-03-12"}, ["nextbar_now", "offset"]),
        ({}, {"timezone": "Seoul"}, ["nextbar_timezone", "Asia/Seoul"]),
        ({}, {"min_samples": 5}, ["nextbar_min_samples is not a setting"]),
        ({}, {"compare_models": ["it's"]}, ["nextbar_compare_models", "it's"]),
    ],
)
def test_a_refusal_names_its_cause_and_changes_nothing(good, tmp_path, inputs, settings, words):
    done, before = good
    paths = files(tmp_path, **inputs)
    contents = [path.read_bytes() for path in paths.values()]
    message = refusal(done.db.parent, **paths | settings)
    assert [word for word in words if word not in message] == [], message
    assert marts(done) == before
    assert [path.read_bytes() for path in paths.values()] == contents


def test_weekend_rows_that_are_explained_do_not_contradict_the_calendar(tmp_path):
    def variant(asset, change):
        return [
            bar | {"asset": asset} | (change(day) if day % 7 in (2, 3) else {}) for day, bar in enumerate(EVERY_DAY, 1)
        ]

    bars = variant("COPIED", lambda day: {"close": day - (day - 1) % 7})
    bars += variant("MARKED", lambda day: {"is_copy": True})
    # Fetched after Friday's row, Saturday's holds a later price, and Sunday's is a copy of that.
    bars += variant("TIMED", lambda day: {"observed_at": f"2024-03-{day:02}T12:00:00Z", "close": day - day % 7 + 2})
    assets = write_csv(tmp_path / "assets.csv", [{"asset": "ACME", "calendar": "XNYS"}])
    done = build(tmp_path, select="+checked_bars", assets=assets, **files(tmp_path, bars=bars + EVERY_DAY))
    assert done.one("select count(*) as n from checked_bars where status = 'real'")["n"] == 4 * 20
