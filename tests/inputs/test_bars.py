"""Price files as vendors, scripts and spreadsheets write them."""

import gzip
import json
from datetime import date, datetime, timedelta

import pandas as pd
import pytest
from harness import ROOT, build, read_csv
from staging import INPUTS, by_file, stage, write

SHAPES = ROOT / "tests" / "fixtures" / "shapes"
INSTANT = "case when bar_date_form = 'zoned' then bar_date_at end"
PLAIN = "Date,Close\n2024-03-08,1234.5\n2024-03-13,999\n"
RECORDS = [{"date": "2024-03-08", "close": 1234.5}, {"close": 999, "date": "2024-03-13", "note": {"a": 1}}]
KLINES = [[1709856000000, 1, 2, 0.5, 1234.5, 7], [1710288000000, 1, 2, 0.5, 999, 7]]


def dated(first, second):
    return f'Date,Close\n"{first}",1234.5\n"{second}",999\n'


def priced(first, second, delimiter=","):
    return f'Date|Close\n2024-03-08|"{first}"\n2024-03-13|"{second}"\n'.replace("|", delimiter)


# Each holds ACME's closes of 8 and 13 March 2024. A name without an extension is saved as <name>/ACME.csv.
SAME_BARS = {
    "plain": PLAIN,
    "bom-crlf": "\ufeff" + PLAIN.replace("\n", "\r\n"),
    "cr": PLAIN.replace("\n", "\r"),
    "mixed-line-ends": PLAIN.replace("\n", "\r\n", 1),
    "tabs": PLAIN.replace(",", "\t"),
    "pipes": PLAIN.replace(",", "|"),
    "spaces": PLAIN.replace(",", " ,\u00a0"),
    "sep-line": "sep=;\n" + PLAIN.replace(",", ";"),
    "titles": 'Prices, in dollars\nDate,2024-04-01\n"Two\nlines"\n\n' + PLAIN,
    "empty-rows": PLAIN.replace("5\n", "5\n\n  \n,\n") + ",\n",
    "fenced": f"```csv\n{PLAIN}```\n",
    "trailing-separators": PLAIN.replace("\n", ",\n"),
    "joined-files": PLAIN.replace("5\n", "5\nDate,Close\n"),
    "multi-line-note": 'Date,Close,Note\n2024-03-08,1234.5,"a, ""b""\nc; d"\n2024-03-13,999,5" disk\n',
    "numbered-index": ",Date,Close\n0,2024-03-08,1234.5\n1,2024-03-13,999\n",
    "unnamed-index": PLAIN.replace("Date", "Unnamed: 0"),
    "contract-name-beats-alias": "date,bar_date,price,close\nx,2024-03-08,1,1234.5\nx,2024-03-13,1,999\n",
    "currency-in-header": PLAIN.replace("Close", "CLOSE (USD)"),
    "market-is-no-asset": "Date,Close,Market\n2024-03-08,1234.5,KOSPI\n2024-03-13,999,KOSPI\n",
    "investing-korea": dated("2024- 03- 08", "2024- 03- 13").replace("Date,Close", "날짜,종가"),
    "compact": dated("20240308", "20240313.0"),
    "dotted": dated("2024.03.08", "2024. 3. 13."),
    "korean-dates": dated("2024년 3월 8일", "2024-03-13 오후 3:30:00"),
    "month-names": dated("Mar 8, 2024", "Wednesday, 13th March 2024"),
    "excel-month-names": dated("8-Mar-24", "13 MAR 2024"),
    "day-first": dated("08/03/2024", "13/03/2024"),
    "month-first": dated("3/8/2024 4:00 PM", "3/13/2024 16:00"),
    "two-digit-years": dated("3/8/24", "3/13/24"),
    "epochs": dated("1709856000", "1710288000000000000"),
    "serials": dated("45359", "45364"),
    "local-midnights": dated("2024-03-08 00:00:00+09:00", "2024-03-13T00:00:00.000-0400"),
    "dollars": priced("$1,234.50", "US$ 999"),
    "euros": priced("1.234,5 €", "999 EUR", ";"),
    "spaced-thousands": priced("1\u202f234,5", "９９９", ";"),
    "swiss": priced("1'234.5", "9.99E+02", ";"),
    "abbreviated": priced("1.2345K", "0.000999M"),
    "quoted-decimal-comma": priced("1234,5", "999,000"),
    "yfinance-by-ticker/x.csv": "Ticker,ACME,ACME\nPrice,Open,Close\nDate,,\n2024-03-08,1,1234.5\n2024-03-13,1,999\n",
    "yfinance-two-rows/x.csv": "date,close_price\n,ACME\n2024-03-08,1234.5\n2024-03-13,999\n",
    "yfinance-reset/x.csv": "Price,Date,Close\nTicker,,ACME\n0,2024-03-08,1234.5\n1,2024-03-13,999\n",
    "yfinance-by-ticker-reset/x.csv": "Date,ACME,ACME\n,Open,Close\n2024-03-08,1,1234.5\n2024-03-13,1,999\n",
    "yfinance-old/x.csv": ",Adj Close,Close\n,ACME,ACME\nDate,,\n2024-03-08,1,1234.5\n2024-03-13,1,999\n",
    "yfinance-flattened/x.csv": PLAIN.replace("Close", "Close_ACME"),
    "quantmod/x.csv": PLAIN.replace("Close", "ACME.Close"),
    "closes-only/x.csv": PLAIN.replace("Close", "ACME"),
    "stooq/x.txt": "<TICKER>,<PER>,<DATE>,<TIME>,<CLOSE>\nACME,D,20240308,000000,1234.5\nACME,D,20240313,000000,999\n",
    "coinmarketcap": "timeOpen;name;close;timestamp\n2024-03-08T00:00:00.000Z;1;1234.5;x\n2024-03-13T00:00:00Z;1;999;x",
    "ccxt-no-header/ACME_1d.csv": "\n".join(",".join(map(str, row)) for row in KLINES),
    "ccxt-pandas": pd.DataFrame(KLINES).to_csv(),
    "ccxt/ACME-1d.json": json.dumps(KLINES),
    "upbit/x.json": json.dumps(
        [
            {"market": "ACME", "candle_date_time_utc": f"{day}T00:00:00", "trade_price": close, "timestamp": 1}
            for day, close in [("2024-03-08", 1234.5), ("2024-03-13", 999)]
        ]
    ),
    "records/ACME.json": "\ufeff" + json.dumps(RECORDS, indent=2),
    "lines/ACME.jsonl.gz": gzip.compress("\n".join(map(json.dumps, RECORDS)).encode()),
    "cr/ACME.jsonl": "\r".join(map(json.dumps, RECORDS)),
    "gzip/ACME.CSV.gz": gzip.compress(PLAIN.encode()),
    "downloaded-again/ACME (1).csv": PLAIN,
    "symbol=ACME/part-0.csv": PLAIN,
    'it\'s {{ 한글 }} [1] "*"': PLAIN,
}


def path_of(name):
    return name if "/" in name else f"{name}/ACME.csv"


@pytest.fixture(scope="module")
def same_bars(tmp_path_factory):
    folder = tmp_path_factory.mktemp("bars")
    files = write(folder / "files", {path_of(name): content for name, content in SAME_BARS.items()})
    write(files, {"README.txt": "Notes", "_SUCCESS": "", ".ipynb_checkpoints/x.csv": "", "notes.md": ""})
    index = pd.DatetimeIndex(["2024-03-08", "2024-03-13"])
    pd.DataFrame({"Close": [1234.5, 999]}, index).to_parquet(files / "ACME.parquet")
    pd.DataFrame({("Close", "ACME"): [1234.5, 999]}, index.rename("Date")).to_parquet(files / "yfinance.parquet")
    pd.DataFrame({"date": [20240308, 20240313], "close": ["1,234.5", "999"]}).to_parquet(files / "ACME.pq")
    done = stage(folder, "bars", files)
    return by_file(done, "bars", files, f"asset, bar_date, {INSTANT}, close, unreadable")


@pytest.mark.parametrize("name", [*map(path_of, SAME_BARS), "ACME.parquet", "yfinance.parquet", "ACME.pq"])
def test_the_same_bars_however_they_are_saved(same_bars, name):
    assert same_bars[name] == [
        ("ACME", date(2024, 3, 8), None, 1234.5, None),
        ("ACME", date(2024, 3, 13), None, 999, None),
    ]


def test_shapes_give_their_expected_rows(tmp_path):
    expected = {}
    for row in read_csv(SHAPES / "expected.csv"):
        bar = (row["asset"], date.fromisoformat(row["bar_date"]), float(row["close"]))
        expected.setdefault(str(SHAPES / row["file"]), []).append(bar)
    done = build(tmp_path, command="build", select="+checked_bars", **{**INPUTS, "bars": list(expected)})
    found = {}
    for row in done.rows("select source_file, asset, bar_date, close from checked_bars"):
        found.setdefault(row.pop("source_file"), []).append(tuple(row.values()))
    assert {file: sorted(bars) for file, bars in found.items()} == {
        file: sorted(bars) for file, bars in expected.items()
    }


def series(days, columns="", values=""):
    rows = [f"{date(2024, 1, 1) + timedelta(day)},{100 + i}{values}\n" for i, day in enumerate(days)]
    return f"date,close{columns}\n" + "".join(rows)


@pytest.fixture(scope="module")
def odd_bars(tmp_path_factory):
    """Files that look like a fault and are none, and values that are one."""
    folder = tmp_path_factory.mktemp("odd")
    hours = [f"2024-03-08T{hour:02}:00:00Z,{100 + hour}\n" for hour in range(24)]
    files = {
        "SPARSE.csv": series([0, 1, 7, 8, 14, 15, 21, 22, 60, 90]),
        "FEW.csv": series([0, 7, 14]),
        "REPEATED.csv": series([0, 0, 0, 0, 1, 1, 1, 1], ",open", ",99"),
        "SNAPSHOTS.csv": "fetched_at,price\n" + "".join(hours),
        "NONE.csv": "date,close\n",
        "GECKO.csv": "snapped_at,price,total_volume\n2024-03-09 00:00:00 UTC,10,5\n",
        "WON.csv": 'date,close\n2024-03-08,"51,000"\n',
        "TIMES.csv": "date,close\n2024-03-07 23:00:00+00:00,1\n2024-03-11 23:00:00,1\n",
        "FAULTS.csv": "date,close,volume\n11:34,1,\n2024-03-08,null,-\n2024-03-11,0,x\n2024-03-12,5%,\n2024-03-13,inf,",
        "wide.csv": "Date,A,B.L,LOW\n2024-03-08,1,,\n2024-03-11,2,3,4\n",
        "macro.csv": "Date,SPY,US 10Y,^VIX\n2024-03-08,1,2,3\n",
        "VOLUME.csv": "Date,SMA20,RSI,Volume\n2024-03-08,1,2,3\n",
        "WORDS.csv": "Date,RSI,Fixing,Spread\n2024-03-08,1,2,3\n",
    }
    done = stage(folder, "bars", write(folder / "files", files))
    return lambda columns: by_file(done, "bars", folder / "files", columns)


def test_sparse_repeated_and_snapshot_rows_are_daily(odd_bars):
    counts = {name: len(rows) for name, rows in odd_bars("close").items()}
    assert [counts[f"{name}.csv"] for name in ("SPARSE", "FEW", "REPEATED", "SNAPSHOTS")] == [10, 3, 8, 24]


def test_snapped_at_is_an_observation(odd_bars):
    assert odd_bars("bar_date, observed_at, close, volume")["GECKO.csv"] == [(None, datetime(2024, 3, 9), 10, 5)]


def test_a_comma_separated_file_has_thousands_commas(odd_bars):
    assert odd_bars("close")["WON.csv"] == [(51000,)]


def test_only_a_time_with_an_offset_is_left_to_the_calendar(odd_bars):
    assert odd_bars(f"bar_date, {INSTANT}")["TIMES.csv"] == [
        (date(2024, 3, 7), datetime(2024, 3, 7, 23)),
        (date(2024, 3, 11), None),
    ]


def test_unreadable_values_are_named_and_blanks_are_not(odd_bars):
    assert odd_bars("source_row, close, unreadable")["FAULTS.csv"] == [
        (1, 1, 'bar_date is "11:34"'),
        (2, None, None),
        (3, None, None),
        (4, None, 'close is "5%"'),
        (5, None, 'close is "inf"'),
    ]


def test_tickers_side_by_side_share_their_row_number(odd_bars):
    assert odd_bars("source_row, asset, close")["wide.csv"] == [(1, "A", 1), (2, "A", 2), (2, "B.L", 3), (2, "LOW", 4)]


def test_a_table_of_closes_may_have_a_few_names_that_are_no_tickers(odd_bars):
    found = odd_bars("asset, close")
    assert sorted(found["macro.csv"]) == [("SPY", 1), ("US 10Y", 2), ("^VIX", 3)]
    assert (found["VOLUME.csv"], found["WORDS.csv"]) == ([("VOLUME", None)], [("WORDS", None)])


def test_vars_settle_only_what_a_file_leaves_open(tmp_path):
    files = {"OPEN.csv": "Date;Close\n03/04/2024;1.234\n", "SETTLED.csv": "Date;Close\n03/14/2024;1.234\n3/15/24;1.2"}
    folder = write(tmp_path / "{{ 1 }}", files)
    done = stage(tmp_path, "bars", folder, date_order="day_first", decimal_mark="comma")
    assert by_file(done, "bars", folder, "bar_date, close") == {
        "OPEN.csv": [(date(2024, 4, 3), 1234)],
        "SETTLED.csv": [(date(2024, 3, 14), 1.234), (date(2024, 3, 15), 1.2)],
    }
