from bisect import bisect_left, bisect_right
from datetime import date, datetime, timedelta

import holidays
import make_calendars
import pandas as pd
import pytest
from harness import build, read_csv, refusal, write_csv
from staging import GATE

SELECT = "+int_nextbar__sessions"
SYMBOLS = {
    "XNYS": "AAPL T NA BRK.B BRK-B BF/B BAC-PL GBTC AAPL.US ^GSPC WEEKEND S001 ^TNX $SPX",
    "XKRX": "005930 0037T0 005930.KS 035720.kq A005930 ^KS11 KOSPI",
    "24/7": "BTC-USD btc-eur BTC/USDT BTC/USDT:USDT KRW-BTC BTC-KRW BTCUSDT 0GUSDT ETHBTC BTCUSD SOL_USDC EURUSDT",
    "24/5": "EURUSD=X JPY=X EURUSD EUR/USD EUR-USD USD/KRW XAUUSD",
    "XTKS": "7203.T ^N225",
    "XHKG": "0700.HK ^HSI",
    "XSHG": "600519.SS 000001.SZ 600000.SH 430047.BJ SH600000 sz.000001 600000.XSHG",
    "XBOM": "RELIANCE.NS 500325.BO",
    "XLON": "VOD.L BT-A.L ^FTSE",
    "XETR": "SAP.DE",
    "XPAR": "MC.PA",
    "XSWX": "NESN.SW",
    "XTSE": "RY.TO ABC.V",
    "XASX": "BHP.AX",
    "XSTO": "VOLV-B.ST",
    "XTAI": "2330.TW 6488.TWO ^TWII",
    "BVMF": "PETR4.SA ^BVSP",
    "XSAU": "2222.SR",
    "XFRA": "BMW.F",
    "CMES": "GC=F ES=F BTC=F CLZ24.NYM",
    "IEPA": "KC=F DX-Y.NYB",
}
VENUE = {"timezone": "UTC", "opens": "16:00", "closes": "16:00", "weekdays": [1, 2, 3, 4, 5, 6, 7]}
LUNCH = {"timezone": "UTC", "opens": "09:00", "closes": "15:00", "break_starts": "11:30", "break_ends": "13:00"}
INSTANTS = ["opens_at", "closes_at", "break_starts_at", "break_ends_at"]


def inputs(folder, symbols=("AAPL",), listed=(), overrides=()):
    rows = [{"asset": asset} for asset in (*symbols, *(asset for asset, _ in listed))]
    files = {
        "predictions": [row | {"as_of": "2024-03-08", "direction": "up"} for row in rows],
        "bars": [row | {"bar_date": "2024-03-08", "close": 1} for row in rows],
        "assets": [{"asset": asset, "calendar": calendar} for asset, calendar in listed],
        "calendar_overrides": overrides,
    }
    return {name: write_csv(folder / f"{name}.csv", rows) for name, rows in files.items() if rows}


def sessions(done, calendar):
    return done.rows(
        "select sessions.* from int_nextbar__sessions as sessions join int_nextbar__calendars using (calendar_number)"
        " where calendar = ? order by session_number",
        calendar,
    )


@pytest.fixture(scope="module")
def built_in(tmp_path_factory):
    folder = tmp_path_factory.mktemp("built_in")
    listed = [(f"on {code}", code) for code in (*make_calendars.CODES, "TSX")]
    listed += [("ETH-USD", "xnas"), ("eth-usd", "XNYS")]
    symbols = ["aapl", "Aapl", *" ".join(SYMBOLS.values()).split()]
    return build(folder, select=SELECT, **inputs(folder, symbols, listed))


@pytest.fixture(scope="module")
def customised(tmp_path_factory):
    folder = tmp_path_factory.mktemp("customised")
    calendars = {
        "o'venue": VENUE,
        "FX": {
            "timezone": "America/New_York",
            "opens": "17:00",
            "closes": "17:00",
            "weekdays": ["mon", "Tue", "wednesday", 4, 5],
        },
        "MIDNIGHT": VENUE | {"opens": "00:00", "closes": "00:00", "first_date": "2024-01-01"},
        "XLON": {"timezone": "Europe/London", "opens": "9:00", "closes": "12:00"},
        "XSHG": {"last_date": "2028-06-30"},
        "XTKS": {"first_date": "1995-01-01"},
        "XBOM": {"first_date": "1996-01-01", "last_date": "2028-01-31"},
        "LUNCH": LUNCH,
        "NIGHT": LUNCH | {"opens": "21:00", "break_starts": "23:00", "break_ends": "09:00"},
        "TSX": VENUE,
    }
    overrides = [
        {"calendar": "XNYS", "date": "2024-03-11", "is_closed": "true"},
        {"calendar": "nyse", "date": "2024-03-11", "is_closed": "true"},
        {"calendar": "XNYS", "date": "2024-03-12", "closes_at": "13:00"},
        {"calendar": "XNYS", "date": "2024-03-16", "opens_at": "10:00", "closes_at": "11:00"},
        {"calendar": "XNYS", "date": "2024-07-04", "is_closed": "false"},
        {"calendar": "XSHG", "date": "2028-01-03", "is_closed": "true"},
        {"calendar": "XSHG", "date": "2024-03-12", "closes_at": "11:30"},
        {"calendar": "XSHG", "date": "2024-03-13", "opens_at": "13:00"},
        {"calendar": "XSHG", "date": "2024-03-14", "closes_at": "14:00"},
    ]
    files = inputs(folder, ["AAPL", "005930"], [(f"on {code}", code.upper()) for code in calendars], overrides)
    return build(folder, select="+int_nextbar__periods", calendars=calendars, grace_minutes=1.5, **files)


@pytest.mark.parametrize("code", make_calendars.CODES)
def test_every_open_close_and_break_equals_the_librarys(built_in, code):
    library, first_date, last_date = make_calendars.load(code)
    corrected = pd.to_datetime(list(make_calendars.corrections(code)))
    expected = library.schedule[["open", "close", "break_start", "break_end"]].drop(corrected, errors="ignore")
    found = pd.DataFrame(sessions(built_in, code))
    found.index = pd.to_datetime(found.session_date)
    kept = found.drop(corrected, errors="ignore")
    assert kept.index.equals(expected.index)
    for ours, theirs in zip(INSTANTS, expected, strict=True):
        instants = (pd.to_datetime(times, utc=True).dt.as_unit("s") for times in (kept[ours], expected[theirs]))
        pd.testing.assert_series_equal(*instants, check_names=False, check_index=False)
    n_before = (found.index.year < 2000).sum()
    assert list(found.session_number) == list(range(1 - n_before, len(found) - n_before + 1))
    assert list(found.weekday) == list(found.index.day_of_week + 1)
    covered = built_in.one("select first_date, last_date from int_nextbar__calendars where calendar = ?", code)
    assert covered == {"first_date": first_date, "last_date": last_date}


def test_corrections_hold_and_each_closure_is_in_a_second_source(built_in):
    rows = read_csv(make_calendars.CORRECTIONS)
    for code in {row["calendar"] for row in rows}:
        opens = {str(day["session_date"]): day["opens_at"] for day in sessions(built_in, code)}
        for row in (row for row in rows if row["calendar"] == code):
            if row["opens"] == "closed":
                assert row["date"] not in opens and row["date"] in holidays.financial_holidays(code)
            else:
                local = pd.Timestamp(f"{row['date']} {row['opens']}", tz=make_calendars.FACTORIES[code].tz)
                assert opens[row["date"]] == local.tz_convert(None)


def test_seoul_is_closed_on_every_holiday_of_the_second_source(built_in):
    dates = {day["session_date"] for day in sessions(built_in, "XKRX")}
    closed = set(holidays.financial_holidays("XKRX", years=range(2020, 2031)))
    assert date(2027, 7, 19) in closed and not dates & closed


def test_a_currency_day_ends_at_five_in_new_york(built_in):
    days = {day["session_date"]: (day["opens_at"], day["closes_at"]) for day in sessions(built_in, "FX")}
    assert days[date(2024, 3, 8)] == (datetime(2024, 3, 7, 22), datetime(2024, 3, 8, 22))
    assert days[date(2024, 3, 11)] == (datetime(2024, 3, 10, 21), datetime(2024, 3, 11, 21))
    assert date(2024, 3, 10) not in days


def test_a_calendars_usual_day(built_in):
    rows = built_in.rows("select calendar, session_seconds / 3600, days_a_week, is_common from int_nextbar__calendars")
    found = {code: tuple(rest) for code, *rest in (row.values() for row in rows)}
    expected = {"XNYS": (6.5, 5, True), "XTKS": (5.5, 5, True), "24/7": (24, 7, True), "CMES": (23, 5, False)}
    assert {code: found[code] for code in expected} == expected


def test_a_users_code_beats_an_alias(built_in, customised):
    query = "select calendar from int_nextbar__assets where asset = 'on TSX'"
    assert (built_in.one(query), customised.one(query)) == ({"calendar": "XTSE"}, {"calendar": "TSX"})


def test_a_date_or_an_instant_finds_its_session(tmp_path):
    """Through daylight saving in Sydney, whose sessions open on the UTC date before, and an open moved across it."""
    instants = [datetime(2024, 3, 1) + timedelta(hours=hours) for hours in range(0, 60 * 24, 5)]
    assets = {"A.AX": "XASX", "A.KS": "XKRX", "A-USD": "24/7"}
    rows = [{"asset": asset, "as_of": f"{instant}Z", "direction": "up"} for asset in assets for instant in instants]
    files = inputs(tmp_path, assets, overrides=[{"calendar": "XKRX", "date": "2024-03-13", "opens_at": "08:00"}])
    done = build(
        tmp_path, select="+int_nextbar__stamps", **files | {"predictions": write_csv(tmp_path / "p.csv", rows)}
    )
    for code in assets.values():
        days = sessions(done, code)
        dates, closes = [day["session_date"] for day in days], [day["closes_at"] for day in days]
        query = "from int_nextbar__stamps join int_nextbar__calendars using (calendar_number)"
        stamps = done.rows(f"{query} where calendar = ? and is_in_log", code)
        assert len(stamps) == len(instants)
        for stamp in stamps:
            assert stamp["date_on_or_before"] == dates[bisect_right(dates, stamp["stamp_date"]) - 1]
            assert stamp["date_on_or_after"] == dates[bisect_left(dates, stamp["stamp_date"])]
            assert stamp["ended_date"] == dates[bisect_right(closes, stamp["instant"]) - 1]


def test_symbol_rules(built_in):
    rows = built_in.rows("select * from int_nextbar__assets where is_calendar_guessed and asset != 'AAPL'")
    expected = {symbol: code for code, symbols in SYMBOLS.items() for symbol in symbols.split() if symbol != "AAPL"}
    assert {row["asset"]: row["calendar"] for row in rows} == expected


def test_a_listed_calendar_beats_the_symbol(built_in):
    rows = built_in.rows("select calendar, is_calendar_guessed from int_nextbar__assets where asset = 'ETH-USD'")
    assert rows == [{"calendar": "XNYS", "is_calendar_guessed": False}]


def test_spellings_share_one_asset(built_in):
    rows = built_in.rows(
        "from int_nextbar__symbols join int_nextbar__assets using (asset) where upper(spelling) = 'AAPL'"
    )
    assert {row["spelling"] for row in rows} == {"AAPL", "Aapl", "aapl"}
    assert {(row["asset"], row["calendar"]) for row in rows} == {("AAPL", "XNYS")}
    numbered = built_in.rows("select asset, asset_number from int_nextbar__assets order by asset")
    assert [row["asset_number"] for row in numbered] == list(range(1, len(numbered) + 1))


@pytest.mark.parametrize(
    ("calendar", "day", "hours"),
    [
        ("o'venue", "2024-03-10", ("03-09 16:00", "03-10 16:00")),
        ("FX", "2024-03-08", ("03-07 22:00", "03-08 22:00")),
        ("FX", "2024-03-10", None),
        ("FX", "2024-03-11", ("03-10 21:00", "03-11 21:00")),
        ("MIDNIGHT", "2023-12-31", None),
        ("MIDNIGHT", "2024-03-10", ("03-10 00:00", "03-11 00:00")),
        ("XLON", "2024-12-25", ("12-25 09:00", "12-25 12:00")),
        ("XSHG", "2024-10-01", None),
        ("XSHG", "2028-01-03", None),
        ("XSHG", "2028-06-30", ("06-30 01:30", "06-30 07:00", "06-30 03:30", "06-30 05:00")),
        ("XSHG", "2024-03-12", ("03-12 01:30", "03-12 03:30")),
        ("XSHG", "2024-03-13", ("03-13 05:00", "03-13 07:00")),
        ("XSHG", "2024-03-14", ("03-14 01:30", "03-14 06:00", "03-14 03:30", "03-14 05:00")),
        ("XTKS", "1994-12-30", None),
        ("XTKS", "1995-01-04", ("01-04 00:00", "01-04 06:00", "01-04 02:30", "01-04 03:30")),
        ("XTKS", "2030-12-30", ("12-30 00:00", "12-30 06:30", "12-30 02:30", "12-30 03:30")),
        ("XBOM", "1996-01-02", ("01-02 03:45", "01-02 10:00")),
        ("XBOM", "2028-01-31", ("01-31 03:45", "01-31 10:00")),
        ("LUNCH", "1990-01-02", ("01-02 09:00", "01-02 15:00", "01-02 11:30", "01-02 13:00")),
        ("NIGHT", "2024-03-12", ("03-11 21:00", "03-12 15:00", "03-11 23:00", "03-12 09:00")),
        ("XSHG", "2028-07-03", None),
        ("XNYS", "2024-03-11", None),
        ("XNYS", "2024-03-12", ("03-12 13:30", "03-12 17:00")),
        ("XNYS", "2024-03-16", ("03-16 14:00", "03-16 15:00")),
        ("XNYS", "2024-07-04", ("07-04 13:30", "07-04 20:00")),
    ],
)
def test_user_calendars_and_overrides(customised, calendar, day, hours):
    found = [row for row in sessions(customised, calendar) if str(row["session_date"]) == day]
    clocks = [tuple(f"{row[name]:%m-%d %H:%M}" for name in INSTANTS if row[name]) for row in found]
    assert clocks == ([hours] if hours else [])


def test_only_24_hour_calendars_get_the_grace(customised):
    rows = customised.rows(
        "select distinct calendar, epoch(starts_at - opens_at) as grace"
        " from int_nextbar__periods join int_nextbar__calendars using (calendar_number)"
    )
    expected = {"o'venue": 90, "FX": 90, "MIDNIGHT": 90, "TSX": 90}
    assert {row["calendar"]: row["grace"] for row in rows if row["grace"]} == expected


def test_an_asset_that_no_rule_fits_stops_the_build(tmp_path):
    symbols = ["COMI.CA", "7203", "삼성전자", "AAA-XYZ", "A B"]
    message = refusal(tmp_path, select=GATE, **inputs(tmp_path, symbols))
    assert all(f'asset "{symbol}"' in message for symbol in symbols)
    assert "nextbar_assets" in message


def test_unknown_and_contradictory_entries_stop_the_build(tmp_path):
    overrides = [
        {"calendar": "MARS", "date": "2024-03-11", "is_closed": "true"},
        {"calendar": "XNYS", "date": "2024-03-12", "is_closed": "true"},
        {"calendar": "XNYS", "date": "2024-03-12", "closes_at": "13:00"},
    ]
    listed = [("A", "MOON"), ("B", "XNYS"), ("b", "XKRX")]
    message = refusal(tmp_path, select=GATE, **inputs(tmp_path, listed=listed, overrides=overrides))
    assert 'assets.csv: column calendar holds "MOON"' in message and "XKRX, XLIM" in message
    assert 'calendar_overrides.csv: column calendar holds "MARS"' in message
    assert "two values in column calendar, XKRX and XNYS" in message
    assert "XNYS on 2024-03-12 contradict each other" in message


def test_a_close_on_a_12_hour_clock_stops_the_build(tmp_path):
    overrides = [{"calendar": "XNYS", "date": "2024-03-11", "closes_at": "01:00"}]
    assert "24-hour clock" in refusal(tmp_path, select=GATE, **inputs(tmp_path, overrides=overrides))


@pytest.mark.parametrize(
    ("calendar", "expected"),
    [
        (VENUE | {"opens": 960}, 'opens is "960". Set it to a local time in quotes'),
        (VENUE | {"timezone": "Seoul"}, 'timezone is "Seoul"'),
        (VENUE | {"weekdays": [0, 1]}, 'weekdays is "[0, 1]"'),
        ({"timezone": "UTC", "opens": "16:00", "closes": "16:00"}, "List the days"),
        (VENUE | {"last_date": "2024-02-30"}, 'last_date is "2024-02-30"'),
        (VENUE | {"close": "16:00"}, "Give it a mapping of timezone, opens"),
        (LUNCH | {"break_ends": "16:00"}, "Put it between opens and closes"),
        (VENUE | {"break_starts": "12:00"}, 'break_ends is ""'),
        ({"last_date": "2031-01-01"}, "not a built-in calendar"),
    ],
)
def test_a_bad_user_calendar_stops_the_build(tmp_path, calendar, expected):
    message = refusal(tmp_path, select=GATE, calendars={"MINE": calendar}, **inputs(tmp_path))
    assert "nextbar_calendars: MINE" in message and expected in message
