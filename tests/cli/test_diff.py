"""`nextbar diff` lists exactly the predictions that changed, and tells rewritten history from the ordinary course."""

import json
import shutil

import duckdb
import pytest
from command import HOSTILE, STORED, case_flags, case_rows, cases, demo, install, nextbar
from harness import read_csv, write_csv
from markdown_it import MarkdownIt
from nextbar.diff import compare
from nextbar.diff.render import render_diff
from nextbar.errors import BadInput

LATER = "2024-03-09T00:00:00+00:00"


def altered(folder, statements, *, source=STORED, mart="graded_predictions", **manifest):
    """A copy of an output in which SQL has changed one mart, named `t`."""
    shutil.copytree(source, folder, ignore=shutil.ignore_patterns("*.duckdb"))
    path = folder / f"{mart}.parquet"
    duckdb.connect().execute(f"create table t as from '{path}'; {statements}; copy t to '{path}'")
    (folder / "nextbar.json").write_text(json.dumps(json.loads((source / "nextbar.json").read_text()) | manifest))
    return folder


def changes(old, new):
    compare(old, new, new / "rows.csv")
    return sorted((row["prediction_id"], row["change"]) for row in read_csv(new / "rows.csv"))


def copy_of(name, columns):
    return f"insert into t select * replace ('added' as prediction_id, 'B' as asset, {columns}) from t where {name}"


HIT, OPEN = "prediction_id = 'hit'", "prediction_id = 'open'"
SETTLE = f"update t set status = 'graded', is_hit = true where {OPEN}"
ON_TIME = "timestamp '2024-03-08 01:00' as made_at"


@pytest.mark.parametrize(
    "statements, expected",
    [
        ("update t set source_file = 'x', source_row = -source_row, model_number = 7, asset_number = 9", []),
        ("update t set prediction_id = source_row::varchar, asset = lower(asset), reported_hit = true", []),
        ("update t set prob_up = prob_up + 1e-12, base_close = base_close + 1e-10", []),
        (f"update t set prob_up = 0.61 where {HIT}", [("hit", "edited")]),
        (f"update t set made_at = null where {HIT}", [("hit", "edited")]),
        (f"update t set asset = 'B' where {HIT}", [("hit", "edited")]),
        (f"update t set model_version = 'old' where {HIT}", [("hit", "edited")]),
        (f"update t set horizon = 2, stated_horizon = 2 where {HIT}", [("hit", "edited")]),
        (f"update t set horizon = 2 where {HIT}", [("hit", "regraded")]),
        (f"update t set prediction_id = null, direction = 'down' where {HIT}", [("hit", "edited")]),
        (f"delete from t where {HIT}", [("hit", "removed")]),
        ("delete from t where status = 'superseded'", [("twin", "removed")]),
        (
            f"insert into t select t.* replace ('same' as prediction_id) from t, range(2) where {HIT}",
            [("same", "added afterwards")] * 2,
        ),
        (copy_of(HIT, "null as made_at"), [("added", "added afterwards")]),
        (f"update t set status = 'missing_bar', is_hit = null where {HIT}", [("hit", "regraded")]),
        (f"update t set is_covered = true where {HIT}", [("hit", "regraded")]),
        (f"update t set direction = 'down' where {OPEN}", [("open", "revised")]),
        (f"delete from t where {OPEN}", [("open", "withdrawn")]),
        (copy_of(OPEN, "made_at as made_at"), [("added", "new")]),
    ],
)
def test_each_kind_of_change_at_one_instant(tmp_path, statements, expected):
    assert changes(STORED, altered(tmp_path / "new", statements)) == expected


@pytest.mark.parametrize(
    "statements, expected",
    [
        (SETTLE, ("open", "settled")),
        (copy_of(OPEN, ON_TIME), ("added", "new")),
        (copy_of(OPEN, "null as made_at"), ("added", "new")),
        (copy_of(OPEN, "made_at as made_at"), ("added", "added afterwards")),
        (f"{SETTLE}; update t set direction = 'down' where {OPEN}", ("open", "edited")),
        (f"update t set direction = 'down', made_at = '2024-03-08 01:00' where {OPEN}", ("open", "revised")),
        (f"delete from t where {OPEN}", ("open", "removed")),
    ],
)
def test_a_deadline_between_the_two_outputs(tmp_path, statements, expected):
    assert changes(STORED, altered(tmp_path / "new", statements, graded_at=LATER)) == [expected]


def test_a_revised_price_is_named_as_the_cause(tmp_path):
    new = altered(tmp_path / "new", f"update t set target_close = 99.5, outcome = 'down', is_hit = false where {HIT}")
    assert "| hit → miss | target close 101.0 → 99.5; outcome up → down |" in render_diff(compare(STORED, new))


def test_any_metric_that_moves_is_shown_and_rounding_is_not(tmp_path):
    out, _ = demo()
    statement = "update t set mcc = mcc + 1e-6, accuracy = accuracy + 1e-12 where model = 'skilled'"
    comparison = compare(out, altered(tmp_path / "new", statement, source=out, mart="scorecard_by_model"))
    assert [model["moved"] for model in comparison.models] == [["mcc"]]
    (line,) = [line for line in render_diff(comparison).splitlines() if "| mcc |" in line]
    old, new = map(float, line.split("|")[3].split("→"))
    assert old < new and not any(comparison.other_marts.values())


def test_long_lists_are_cut_with_a_count_and_fit_a_comment(tmp_path):
    out, _ = demo()
    new = altered(tmp_path / "new", "update t set model = repeat('긴 이름', 500) || model", source=out)
    comparison = compare(out, new)
    text = render_diff(comparison)
    assert len(text) < 65_536 and f"And {comparison.n_rewritten - 25:,} more" in text


def test_the_stored_format_still_opens_beside_a_new_output():
    text = render_diff(compare(STORED, demo()[0]))
    assert "5 removed" in text and "| `made_up` | insufficient sample → absent | 3 → absent |" in text


@pytest.mark.parametrize(
    "manifest, message", [({"format_version": 2}, "newer nextbar"), ({"format": "other"}, "not written by nextbar")]
)
def test_a_newer_or_foreign_folder_is_refused(tmp_path, manifest, message):
    with pytest.raises(BadInput, match=message):
        compare(STORED, altered(tmp_path / "new", "select 1", **manifest))


@pytest.mark.parametrize("name", ["=1+1", "+1", "-A1", "@SUM(A1)", "\t=1", " =1", "a=b-c"])
def test_a_name_stays_text_in_a_spreadsheet(tmp_path, name):
    new = altered(tmp_path / "new", copy_of(HIT, f"'{name}' as model"))
    for suffix in ("csv", "parquet"):
        compare(STORED, new, tmp_path / f"rows.{suffix}")
    assert [row["model"] for row in read_csv(tmp_path / "rows.csv")] == [name if name == "a=b-c" else f"'{name}"]
    assert duckdb.read_parquet(str(tmp_path / "rows.parquet")).select("model").fetchall() == [(name,)]


def test_rows_in_a_missing_folder_are_bad_input(tmp_path):
    with pytest.raises(BadInput, match="Name another file with --rows"):
        compare(STORED, STORED, tmp_path / "missing" / "rows.csv")


def test_a_damaged_file_is_named_and_rows_overwrites_nothing(tmp_path):
    new = shutil.copytree(STORED, tmp_path / "new")
    with pytest.raises(BadInput, match="does not exist yet"):
        compare(STORED, new, new / "findings.parquet")
    (new / "findings.parquet").write_text("cut short")
    with pytest.raises(BadInput, match="findings.parquet is missing or damaged"):
        compare(STORED, new)


def test_editing_one_old_prediction_in_a_reordered_file_shows_that_row_alone(tmp_path):
    old, _ = cases()
    rows = [
        row | {"direction": "down"} if row["prediction_id"] == "friday-meets-monday" else row for row in case_rows()
    ]
    write_csv(tmp_path / "renamed.csv", rows[::-1])
    nextbar("grade", *case_flags("renamed.csv"), "--out", "new", cwd=tmp_path)
    assert changes(old, tmp_path / "new") == [("friday-meets-monday", "edited")]

    text = nextbar("diff", old, "new", cwd=tmp_path).stdout
    assert "**History was rewritten. Past predictions: 1 edited, 0 removed, 0 added afterwards.**" in text.splitlines()
    assert "| hit → miss | edited: direction up → down |" in text and "`rolling_days: 10 → 90`" in text
    html = MarkdownIt("commonmark").enable("table").render(text)
    assert "<script" not in html and HOSTILE.replace("<", "&lt;").replace(">", "&gt;") in html
    assert nextbar("diff", old, "new", "--fail-on-rewrite", cwd=tmp_path, code=1).stdout == text


def test_changing_one_rule_in_sql_shows_the_rows_of_that_rule_alone(tmp_path):
    old, _ = demo()
    rule = "when call = outcome then 'hit'"
    (model,) = [path for path in install(tmp_path / "site").rglob("*.sql") if rule in path.read_text()]
    model.write_text(model.read_text().replace(rule, f"when weekday = 7 then 'flat' {rule}"))
    nextbar("demo", "--out", "new", cwd=tmp_path, site=tmp_path / "site")

    sundays = duckdb.read_parquet(f"{old}/graded_predictions.parquet").filter("weekday = 7 and status = 'graded'")
    expected = sorted(sundays.select("prediction_id, 'regraded'").fetchall())
    assert len(expected) > 100 and changes(old, tmp_path / "new") == expected
    text = nextbar("diff", old, "new", "--fail-on-rewrite", cwd=tmp_path).stdout
    assert f"**{len(expected)} predictions changed status or grade:**" in text and "| n_flat |" in text
