"""Files that cannot be read safely stop the build, with a message that names the file and the cause."""

import re

import pytest
from harness import ROOT, build, refusal
from staging import GATE, INPUTS, refused, write

SHAPES = ROOT / "tests" / "fixtures" / "shapes" / "refuse"
MIDNIGHTS = "".join(f"A,2024-03-{day:02} 00:00:00\n" for day in range(1, 25))

BARS = {
    "empty": ("", ["is empty"]),
    "blank": ("\n \n", ["is empty"]),
    "utf-16": ("date,close\n2024-03-08,1\n".encode("utf-16"), ["not UTF-8", "CSV UTF-8"]),
    "utf-16-no-bom": ("date,close\n2024-03-08,1\n".encode("utf-16-le"), ["not UTF-8"]),
    "cut-short": ("date,close,volume\n2024-03-08,101,5\n2024-03-11,10", ["cut short", "2024-03-11,10"]),
    "two-aliases": ("date,last,price\n2024-03-08,1,2\n", ['"last", "price"', 'nextbar_bar_columns: {close: "last"}']),
    "both-orders": ("date,close\n13/03/2024,1\n03/14/2024,1\n", ['"13/03/2024"', '"03/14/2024"']),
    "year-or-day-first": ("date,close\n24.03.08,1\n", ["day first or year first", "nextbar_date_order: year_first"]),
    "decimal-mark": ("date;close\n2024-03-08;1,234\n", ['"1,234"', "nextbar_decimal_mark"]),
    "shifted-cells": ("date,close,volume\n2024-03-08,1,234.5,7\n", ["row 1", "more cells than the header"]),
    "open-quote": ('date,close,note\n2024-03-08,1,"a\n2024-03-11,2,b\n', ["quotation mark", "2024-03-08"]),
    "second-header": ("date,open,close\n2024-03-08,1,2\ndate,close,open\n2024-03-11,2,1\n", ["row 2", "second header"]),
    "quarterly": ("date,close\n2023-01-03,1\n2023-04-03,2\n2023-07-03,3\n2023-10-02,4\n", ["3mo bars"]),
    "no-times": ("date,open,close\n2024-03-08,1,2\n2024-03-08,2,3\n2024-03-08,3,4\n", ["several bars on a date"]),
    "no-dates": (",close\n0,1\n1,2\n", ["no bar_date column"]),
    "no-prices": ("date,close\n2024-03-08,soon\n", ['close is "soon"']),
    "renamed-coingecko": ("date,price,market_cap\n2024-03-08,1,2\n", ["CoinGecko", "nextbar_bar_label: end"]),
    "many-assets": ("date,close,Firm\n2024-03-08,1,A\n2024-03-08,2,B\n", ["several prices", '"Firm"']),
}
PREDICTIONS = {
    "no-offset": ("asset,made_at\nA,2024-03-08 21:00\n", ['"2024-03-08 21:00"', "nextbar_timezone"]),
    "bare-dates": ("asset,created_at\nA,2024-03-08\n", ["bare dates", '{as_of: "created_at"}']),
    "padded-dates": ("asset,made_at\n" + MIDNIGHTS, ["bare dates"]),
    "percentages": ("asset,as_of,prob\nA,2024-03-08,62\n", ['"62"', r'{prob_up: {sql: "\"prob\" / 100.0"}}']),
    "percent-returns": ("asset,as_of,Predicted return (%)\nA,2024-03-08,0.4\n", ["may be in percent"]),
    "chance-of-the-call": ("asset,as_of,signal,prob\nA,2024-03-08,sell,0.8\n", ['{confidence: "prob"}']),
    "no-forecast": ("asset,as_of,guess\nA,2024-03-08,up\n", ["no direction or prob_up", '"guess"']),
    "no-time": ("asset,direction\nA,up\n", ["no as_of or target_date or made_at"]),
}
OVERRIDES = {"bad-hours": ("calendar,date,closes_at\nXNYS,2024-03-08,noon\n", ["row 1", 'closes_at is "noon"'])}
CASES = {"bars": BARS, "predictions": PREDICTIONS, "calendar_overrides": OVERRIDES}


NAMED = {
    "prices.csv": ("date,close\n2024-03-08,1\n", "has no asset column"),
    "ACME.jsonl": ('{"date": "2024-03-08", "close": 1}\n{"date": "2024', "neither JSON nor JSON Lines"),
    "ACME.xlsx": ("PK", "is not CSV"),
}
REFUSED_SHAPES = {
    "day-or-month-first.csv": "day first or month first",
    "korean-excel-cp949.csv": "not UTF-8",
    "no-close.csv": "no close column",
}
ABSENT = ["absent.csv", "absent/*.csv", "absent", "raw.absent", "no.such.table"]


def ticker(name, case):
    return f"{name[:3].upper()}{list(CASES[name]).index(case)}.csv"


@pytest.fixture(scope="module")
def problems(tmp_path_factory):
    """One run finds the faults of every file. This gives the messages that name one."""
    folder = tmp_path_factory.mktemp("faults")
    inputs = {
        name: [write(folder / name, {ticker(name, case): content for case, (content, _) in cases.items()})]
        for name, cases in CASES.items()
    }
    inputs["bars"] += [write(folder / "named", {name: content for name, (content, _) in NAMED.items()})]
    inputs["bars"] += [*(SHAPES / name for name in REFUSED_SHAPES), *ABSENT]
    done = build(folder, select=GATE, check=False, **inputs)
    assert done.statuses["int_nextbar__gate"] == "error", done.errors
    messages = [re.sub("⟦(.*?)⟧", r"nextbar_\1", row["message"]) for row in done.rows("from int_nextbar__problems")]
    return lambda file: "\n".join(message for message in messages if file in message)


@pytest.mark.parametrize(("name", "case"), [(name, case) for name, cases in CASES.items() for case in cases])
def test_a_file_is_refused_by_name(problems, name, case):
    message = problems(f"/{ticker(name, case)}")
    assert [word for word in CASES[name][case][1] if word not in message] == [], message


def test_bars_with_no_close_are_told_of_both_shapes(problems):
    message = problems("/no-close.csv")
    assert 'nextbar_bar_columns: {close: "your column"}' in message and "Date,AAPL,MSFT" in message


@pytest.mark.parametrize(("file", "cause"), [*REFUSED_SHAPES.items(), *((name, NAMED[name][1]) for name in NAMED)])
def test_refused_shapes(problems, file, cause):
    assert cause in problems(f"/{file}")


@pytest.mark.parametrize("name", ABSENT)
def test_a_name_that_is_no_file_or_table_is_refused(problems, name):
    assert problems(f'"{name}", but no such file or table')


def test_an_input_with_a_header_alone_is_refused(tmp_path):
    assert "ACME.csv is empty" in refused(tmp_path, "bars", write(tmp_path / "in", {"ACME.csv": "date,close\n"}))


def test_a_coin_with_a_stock_symbol_is_refused(tmp_path):
    message = refusal(tmp_path, select="+checked_bars", **{**INPUTS, "bars": SHAPES / "coin-with-a-stock-symbol.csv"})
    assert "BTC" in message and "nextbar_assets" in message, message


@pytest.mark.parametrize(
    ("mapping", "words"),
    [
        ({"close": "Schluss"}, 'takes close from "Schluss"'),
        ({"Schluss": "close"}, "not a contract column"),
        ({"asset": {"value": 432}}, "in quotes"),
    ],
)
def test_a_bad_mapping_is_refused(tmp_path, mapping, words):
    write(tmp_path, {"ACME.csv": "date,close\n2024-03-08,1\n"})
    assert words in refused(tmp_path, "bars", tmp_path / "ACME.csv", bar_columns=mapping)
