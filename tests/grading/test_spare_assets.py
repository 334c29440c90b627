"""Prices often cover more assets than the log. A doubt about one of those others stops no build."""

from harness import build, refusal, write_csv
from logs import log, market, wrongly_graded
from staging import GATE

NOW = "2026-12-31T00:00:00Z"


def timed(series, zone="+00:00"):
    opens = (f"{instant:%Y-%m-%d %H:%M}{zone}" for instant in series.days.opens)
    return [bar | {"bar_date": stamp} for bar, stamp in zip(series.bars(), opens, strict=False)]


def rescaled(series):
    return [bar | {name: bar[name] * 0.9 for name in ("open", "high", "low", "close")} for bar in series.bars()]


def from_coingecko(series):
    return [
        {"asset": bar["asset"], "date": bar["bar_date"], "price": bar["close"], "market_cap": 1}
        for bar in series.bars()
    ]


def observed(series, time):
    return [bar | {"observed_at": f"{bar['bar_date']}{time}"} for bar in series.bars()]


# Each asset's files, and the words with which it stops a build that predicts it.
IN_DOUBT = {
    "7203": ([market("7203").bars()], "No calendar is known"),
    "BTC": ([market("BTC", "24/7").bars()], "suggests the calendar"),
    "WEEKLY": ([market("WEEKLY", size="1w", n_days=30).bars()], "several sizes"),
    "NAIVE": ([timed(market("NAIVE", size="1h"), zone="")], "no offset"),
    "TWICE": ([market("TWICE").bars(), rescaled(market("TWICE"))], "two series"),
    "ETH-USD": ([from_coingecko(market("ETH-USD", "24/7"))], "CoinGecko"),
    "LOCAL": ([observed(market("LOCAL"), " 22:00")], "holds times without an offset"),
    "BARE": ([observed(market("BARE"), " 00:00:00")], "holds bare dates"),
}


def inputs(folder, calls, files):
    for number, rows in enumerate(files):
        write_csv(folder / "prices" / f"{number}.csv", rows)
    return {"predictions": write_csv(folder / "calls.csv", list(calls)), "bars": folder / "prices", "now": NOW}


def dated_calls(series):
    return log("m", series, lambda base: {"as_of": series.date(base)})


def statuses(done):
    rows = done.rows("select asset, list(distinct status) as found from checked_bars group by asset")
    return {row["asset"]: row["found"] for row in rows}


def test_an_asset_in_doubt_is_set_aside_if_no_prediction_is_about_it(tmp_path):
    acme = market("ACME")
    files = [acme.bars(), market("PLAIN").bars(), *(rows for files, _ in IN_DOUBT.values() for rows in files)]
    done = build(tmp_path, **inputs(tmp_path, dated_calls(acme), files))
    assert wrongly_graded(done) == []
    assert statuses(done) == {"ACME": ["real"], "PLAIN": ["real"]} | {asset: ["invalid"] for asset in IN_DOUBT}
    reason = done.one("select distinct reason from checked_bars where status = 'invalid'")["reason"]
    assert reason.startswith("no prediction is about this asset")
    said = done.rows("select asset, name from assumptions where asset not in ('ACME', 'PLAIN') order by asset")
    assert said == [{"asset": asset, "name": "set_aside"} for asset in sorted(IN_DOUBT)]
    assert done.rows("select asset, message from findings where model is null") == []


def test_the_same_assets_stop_a_log_that_predicts_them(tmp_path):
    calls = [row for asset in ["ACME", *IN_DOUBT] for row in dated_calls(market(asset))]
    files = [market("ACME").bars(), *(rows for files, _ in IN_DOUBT.values() for rows in files)]
    message = refusal(tmp_path, select=GATE, **inputs(tmp_path, calls, files))
    assert [asset for asset, (_, words) in IN_DOUBT.items() if words not in message] == []


def test_a_file_in_doubt_stops_the_build_if_any_of_its_assets_is_predicted(tmp_path):
    acme = market("ACME")
    rows = [*observed(acme, " 22:00"), *observed(market("SPARE"), " 22:00")]
    message = refusal(tmp_path, select=GATE, **inputs(tmp_path, dated_calls(acme), [rows]))
    assert message.count("holds times without an offset") == 1


def test_spare_assets_set_neither_the_size_nor_the_grid(tmp_path):
    acme = market("ACME", size="1h")
    calls = log("m", acme, lambda base: {"made_at": acme.after_close(base, seconds=5)})
    on_the_hour = [
        [bar | {"asset": asset, "bar_date": bar["bar_date"].replace(":30", ":00")} for bar in timed(acme)]
        for asset in ("ONE", "TWO")
    ]
    files = [timed(acme), market("DAILY").bars(), *on_the_hour]
    done = build(tmp_path, select="+graded_predictions", **inputs(tmp_path, calls, files))
    assert wrongly_graded(done) == []
    assert statuses(done) == {"ACME": ["real"], "DAILY": ["invalid"], "ONE": ["invalid"], "TWO": ["invalid"]}
