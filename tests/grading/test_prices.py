"""Which price is which bar's: stamps, splits, series and symbols. Each kind of feed is an asset in one build."""

from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

import pandas as pd
import pytest
import simulate_splits
from harness import build, refusal, write_csv
from logs import log, market, wrongly_graded
from staging import GATE

SELECT = "+graded_predictions +assumptions"
NOW = "2026-01-01T00:00:00Z"
EVENT = 20


def calls(series, out=(), bases=range(5, 45), **columns):
    """Calls from each base, of which those from `out` should not be graded."""
    for row in log(series.asset, series, lambda base: {"as_of": series.date(base)} | columns, bases=bases):
        yield row | {"id": f"{row['id']} out"} if int(row["id"].split()[2]) in out else row


def at(day, hour, zone="UTC"):
    return datetime.combine(day, time(hour), ZoneInfo(zone))


def split(series, ratio, adjust=False):
    """Raw bars across a split, on ordinary volume."""
    for day, bar in enumerate(series.bars()):
        scale = ratio if day < EVENT and not adjust else 1
        yield (
            bar
            | {name: bar[name] * scale for name in ("open", "high", "low", "close")}
            | {"volume": 1000 / scale + day}
        )


def yahoo_currency(series, is_dated_in_utc):
    """Each row's close is the price at the start of its day."""
    for day, bar in enumerate(series.bars(1), 1):
        start = series.closes[day - 1]
        date = at(series.date(day), 0, "Europe/London").astimezone(UTC).date() if is_dated_in_utc else series.date(day)
        yield bar | {"bar_date": date, "open": start, "close": start, "high": 1.03 * start, "low": 0.97 * start}


def feeds():
    """For each kind: its calls, its bars, and any actions."""
    series = market("USDJPY", "24/5")
    closes = [bar | {"bar_date": at(bar["bar_date"], 17, "America/New_York")} for bar in series.bars()]
    yield "a currency stamped at its close", calls(series), closes, []
    series = market("GBPUSD=X", "24/5", 130)
    yield "a currency dated in UTC", calls(series, bases=range(70, 110)), yahoo_currency(series, True), []
    series = market("JPY=X", "24/5")
    yield "a close that is the open", calls(series), yahoo_currency(series, False), []
    series = market("GECKO-USD", "24/7")
    quotes = [
        {"asset": series.asset, "timestamp": int(1000 * series.days.closes[day].timestamp()), "price": close}
        for day, close in enumerate(series.closes)
    ]
    yield "a coin's prices at midnight", calls(series), quotes, []
    series = market("BHP.AX", "XASX")
    yield (
        "stamped at an open on the date before",
        calls(series),
        [bar | {"bar_date": series.days.opens[day]} for day, bar in enumerate(series.bars())],
        [],
    )

    series = market("LATE")
    yield (
        "a split listed a day late",
        calls(series),
        split(series, 4),
        [("LATE", series.date(EVENT + 1), "split", "4:1")],
    )
    series = market("GONE")
    yield (
        "a split already taken out",
        calls(series),
        split(series, 7, adjust=True),
        [("GONE", series.date(EVENT), "split", 7)],
    )
    series = market("REVERSE")
    bars = [bar | {"splitFactor": 0.1 if day == EVENT else 1} for day, bar in enumerate(split(series, 0.1))]
    yield "a reverse split in a column", calls(series), bars, []
    series = market("600000.SS", "XSHG")
    bars = [
        bar | {"pre_close": series.closes[max(day - 1, 0)] * (1.3 if day < EVENT else 1)}
        for day, bar in enumerate(split(series, 1.3))
    ]
    yield "a restated previous close", calls(series), bars, []
    series = market("THREE")
    yield "an unlisted three for two", calls(series, out=[EVENT - 1]), split(series, 1.5), []
    series = market("SLIDE")
    series.closes[EVENT:] = [close * 0.4 for close in series.closes[EVENT:]]
    bars = [bar | {"open": series.closes[max(day - 1, 0)]} for day, bar in enumerate(series.bars())]
    yield "a crash within the session", calls(series), bars, []
    series = market("OIL")
    bars = [bar | {"close": -37.63} if day == EVENT else bar for day, bar in enumerate(series.bars())]
    yield "a negative price", calls(series, out=[EVENT - 1, EVENT]), bars, []

    series = market("BOND.NS", "XBOM")
    bonds = [bar | {"close": 1000 + day, "volume": 1e9} for day, bar in enumerate(series.bars(series="N1"))]
    yield "a share beside its bond", calls(series), series.bars(series="EQ") + bonds, []
    series, preferred = market("BCPC"), market("BCpC")
    yield "symbols that differ in case", [*calls(series), *calls(preferred)], series.bars() + preferred.bars(), []
    series = market("001230", "XKRX")
    yield "lost leading zeros", calls(series, asset="1230"), series.bars(), []
    series = market("SLASHUSDT", "24/7")
    yield "a pair with a slash", calls(series, asset="slash/USDT"), series.bars(), []
    series, fund = market("OLD"), market("FUND")
    renamed = [*calls(series, bases=range(5, EVENT)), *calls(fund, bases=range(EVENT + 5, 45), asset="OLD")]
    bars = series.bars(asset="NEW") + fund.bars(EVENT + 5, asset="OLD")
    yield "an old symbol that passes to another", renamed, bars, [("OLD", series.date(EVENT), "rename", "NEW")]
    series = market("BUST")
    series.closes[EVENT:] = [0.5] * 40
    action = ("BUST", series.date(EVENT + 3), "delisting", 0.5)
    yield "a halt and then a delisting", calls(series, bases=range(5, EVENT)), series.bars(0, EVENT), [action]


FEEDS = {kind: [list(rows) for rows in inputs] for kind, *inputs in feeds()}


@pytest.fixture(scope="module")
def done(tmp_path_factory):
    folder = tmp_path_factory.mktemp("feeds")
    for number, (_, bars, _) in enumerate(FEEDS.values()):
        write_csv(folder / "bars" / f"feed-{number}.csv", bars)
    predictions = write_csv(folder / "log.csv", [row for rows, _, _ in FEEDS.values() for row in rows])
    actions = [
        dict(zip(["asset", "date", "action", "value"], row, strict=True)) for *_, rows in FEEDS.values() for row in rows
    ]
    inputs = {
        "predictions": predictions,
        "bars": folder / "bars",
        "actions": write_csv(folder / "actions.csv", actions),
    }
    return build(folder, select=SELECT, now=NOW, **inputs)


@pytest.mark.parametrize("kind", FEEDS)
def test_a_feed_gives_the_right_grades(done, kind):
    for model in {row["model"] for row in FEEDS[kind][0]}:
        assert wrongly_graded(done, model) == []


@pytest.mark.parametrize(
    ("asset", "name", "value", "origin"),
    [
        ("USDJPY", "calendar", "FX", "evidence"),
        ("USDJPY", "bar_label", "end", "evidence"),
        ("JPY=X", "bar_label", "close_is_open", "evidence"),
        ("GBPUSD=X", "bar_dates", "london", "evidence"),
        ("GECKO-USD", "bar_label", "snapshot", "evidence"),
        ("LATE", "split", "2024-01-02", "given"),
        ("THREE", "suspected_split", "2024-01-02", "evidence"),
        ("001230", "symbol", "1230", "evidence"),
        ("NEW", "symbol", "OLD", "given"),
    ],
)
def test_each_decision_is_stated(done, asset, name, value, origin):
    query = "select value, origin from assumptions where asset = ? and name = ?"
    assert done.one(query, asset, name) == {"value": value, "origin": origin}


def test_a_negative_price_is_named_in_the_reason(done):
    reasons = done.rows("select reason from graded_predictions where asset = 'OIL' and status <> 'graded' order by all")
    assert [row["reason"] for row in reasons] == [
        f"the {end} day has only a price at or below zero" for end in ("base", "target")
    ]


def test_series_that_no_rule_picks_between_and_contradicted_calendars_are_asked_about(tmp_path):
    future, twice, paris, gappy = market("CL"), market("TWICE"), market("MC", "XPAR", 130), market("GAPPY", n_days=130)
    bars = future.bars(contract="H24") + [bar | {"close": 1.2 * bar["close"]} for bar in future.bars(contract="M24")]
    bars += twice.bars() + [bar | {"close": 0.98 * bar["close"], "volume": 1} for bar in twice.bars(10, 30)]
    bars += paris.bars() + gappy.bars(0, 50) + gappy.bars(51)
    # Every closed day is a copy, and one of them was corrected by a cent. Another asset trades on a day closed by hand.
    filled, shut = {bar["bar_date"]: bar for bar in market("FILLED").bars()}, market("SHUT", n_days=140)
    for day in pd.date_range(min(filled), max(filled)).date:
        filled.setdefault(day, filled.get(day - timedelta(1), {}) | {"bar_date": day})
    filled[date(2024, 1, 14)]["close"] += 0.01
    bars += [*filled.values(), *shut.bars()]
    # Three Fridays are lost, and their copies are left.
    lost = [date(2024, 1, 5), date(2024, 1, 19), date(2024, 2, 2)]
    bars += [bar | {"asset": "LOST"} for day, bar in filled.items() if day not in lost]
    closed = [{"calendar": "NYSE", "date": shut.date(135), "is_closed": True}]
    inputs = {"predictions": write_csv(tmp_path / "p.csv", calls(twice)), "bars": write_csv(tmp_path / "b.csv", bars)}
    message = refusal(
        tmp_path, select=GATE, now=NOW, calendar_overrides=write_csv(tmp_path / "o.csv", closed), **inputs
    )
    assert 'CL has several series on 60 bars, such as "H24" and "M24"' in message
    assert "TWICE has two series: on 20 bars" in message and "a steady 2.0%" in message
    assert '"MC" suggests the calendar XNYS' in message and "XPAR" in message
    assert [asset for asset in ("GAPPY", "FILLED", "SHUT", "LOST") if asset in message] == []


def test_with_volume_no_planted_event_that_shows_is_graded_wrong(tmp_path, monkeypatch):
    monkeypatch.setattr(simulate_splits, "N_ASSETS", 30)
    done = build(tmp_path, select="+graded_predictions", **simulate_splits.write_inputs(tmp_path))
    counts = {kind: found for (kind, feed), found in simulate_splits.tally(done.db).items() if "volume" in feed}
    assert [wrong for kind, (_, _, wrong) in counts.items() if "nowhere" not in kind] == [0] * 5
    assert counts["Crash of 45 to 80%"][0] >= 24


@pytest.mark.parametrize("entry", ["open"])
def test_intraday_bars_roll_up_to_the_days_that_they_make(tmp_path, entry):
    """Whatever their grid and label, with rows outside the session, and with one day that stops short."""
    bars, predictions = [], []
    for asset, code, is_end in [("NY", "XNYS", False), ("0700.HK", "XHKG", True), ("COIN-USD", "24/7", False)]:
        fine, days = market(asset, code, 1000, "30min"), market(asset, code)
        ends = {fine.date(period): period for period in range(1000)}
        starts = {fine.date(period): period for period in reversed(range(1000))}
        short = ends[days.date(10)]
        for period, bar in enumerate(fine.bars()):
            stamp = (fine.days.closes if is_end else fine.days.opens)[period]
            bars += [bar | {"bar_date": stamp}] if period != short else []
            if asset == "NY" and period in ends.values():
                bars.append(bar | {"bar_date": stamp + timedelta(hours=1), "close": 1})
        for base in range(3, 15):
            first, last = starts[days.date(base + 1)], ends[days.date(base + 1)]
            result = "out" if last == short else "hit" if fine.closes[last] > fine.bar(first)["open"] else "miss"
            predictions.append({"id": result, "asset": asset, "as_of": days.date(base), "direction": "up"})
    inputs = {"predictions": write_csv(tmp_path / "p.csv", predictions), "bars": write_csv(tmp_path / "b.csv", bars)}
    done = build(tmp_path, select=SELECT, now=NOW, entry=entry, **inputs)
    assert wrongly_graded(done) == []
    statuses = {row["status"] for row in done.rows("select status from checked_bars where asset = 'NY'")}
    assert statuses == {"real", "rolled_up", "off_hours", "incomplete"}
    assert "not the official close" in done.one("from assumptions where asset = 'NY' and name = 'rolled_up'")["message"]
