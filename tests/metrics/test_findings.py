"""Each check on a planted fault, and on a near miss. One build holds them all, each under its own model or asset."""

import math
import random

import pytest
from harness import build, refusal, write_csv
from markets import days_after, flip, market, right_if

N_DAYS = 201
HOSTILE = "o'brien {{ 1 + 1 }} {x}\nsecond line"


def accuracy_faults(stock, coin, basket, chance):
    for i in range(20):
        yield coin.call("4 in 20", i, right_if(i % 5 == 0, coin.way(i, i + 1)))
        yield coin.call("0 in 20", i, flip(coin.way(i, i + 1)))
        yield coin.call("7 in 20", i, right_if(i % 3 == 0, coin.way(i, i + 1)))
        yield coin.call("bad on coins", i, right_if(i % 5 == 0, coin.way(i, i + 1)))
    for i in range(19):
        yield coin.call("0 in 19", i, flip(coin.way(i, i + 1)))
    for series in basket:
        yield series.call("one bad day", 10, flip(series.way(10, 11)))
        yield series.call("one good day", 10, series.way(10, 11))
    for i in range(1, N_DAYS - 2):
        own = stock.way(i, i + 1)
        yield stock.call("bad on coins", i, right_if(i % 20 < 11, own))
        yield stock.call("leak", i, right_if(i % 10 < 8, own))
        yield stock.call("60%", i, right_if(i % 10 < 6, own))
        yield stock.call("follower", i, stock.way(i - 1, i))
        yield stock.call("a day early", i, right_if(i % 10 < 9, stock.way(i + 1, i + 2)))
        yield stock.call("some momentum", i, right_if(i % 20 < 11, stock.way(i - 1, i)))
        gap = "up" if stock.opens[i + 1] > stock.closes[i] else "down"
        yield stock.call("reads the gap", i, gap, made_at=stock.next_morning(i, "13:20"))
        yield stock.call("foresees the gap", i, gap)
        session = "up" if stock.closes[i + 1] > stock.opens[i + 1] else "down"
        yield stock.call("foresees the session", i, session, made_at=stock.next_morning(i, "13:20"))


def exclusion_faults(stock, basket, chance):
    def late(series, model, i, is_late):
        columns = {"made_at": series.next_morning(i, "20:00")} if is_late else {}
        return series.call(model, i, chance.choice(["up", "down"]), **columns)

    cells = [(series, i) for i in range(4, 29) for series in basket]
    fridays = [n for n, (series, i) in enumerate(cells) if series.dates[i].isoweekday() == 5]
    others = sorted(set(range(len(cells))) - set(fridays))
    planted = {
        "69 of 89": {*fridays[:69], *chance.sample(others, 20)},
        "89 scattered": set(chance.sample(range(len(cells)), 89)),
        "one outage": set(fridays[:32]),
    }
    for model, ungraded in planted.items():
        yield from (late(series, model, i, n in ungraded) for n, (series, i) in enumerate(cells))
    for n, (series, i) in enumerate(cells[: 5 * len(basket)]):
        yield late(series, "one week", i, n in fridays[:30])
    for i in range(40):
        yield late(stock, "mostly late", i, i % 4 > 0)
        yield late(stock, "seldom late", i, i % 4 == 0)
        yield stock.call("backfill", i, "up", made_at=f"2024-06-01T00:00:0{i % 3}Z")
        yield stock.call("no bars", i, "up", asset="NOBARS")


def past_both_ends(series):
    """Every day is graded but three Tuesdays, which lie before the price file and after it."""
    yield from (series.call("both ends", i, "up" if i % 2 else "down") for i in range(30))
    for weeks in (-1, -2, 43):
        yield series.call("both ends", 0, "up", as_of=days_after(series.dates[0], 7 * weeks), made_at=None)


def call_faults(stock, chance):
    for i in range(N_DAYS - 1):
        close, after = stock.closes[i], stock.closes[i + 1]
        guess = chance.choice(["up", "down"])
        is_hit = guess == stock.way(i, i + 1)
        yield stock.call("95% up", i, "up" if i % 20 else "down")
        yield stock.call("80% up", i, "up" if i % 5 else "down")
        yield stock.call("half neutral", i, guess if i % 2 else "neutral")
        yield stock.call("some neutral", i, guess if i % 4 else "neutral")
        yield stock.call(HOSTILE, i, guess, made_at=None)
        yield stock.call("one untimed", i, guess, **({} if i else {"made_at": None}))
        for model, n_in_20 in (("narrow", 10), ("wide", 20), ("about right", 15)):
            lower = after * (0.99 if i % 20 < n_in_20 else 1.01)
            yield stock.call(model, i, guess, lower_price=lower, upper_price=after * 1.02, interval_level=0.8)
        yield stock.call("confidence as prob_up", i, guess, prob_up=0.7)
        yield stock.call("confidence", i, guess, confidence=0.7)
        yield stock.call("prob_up as confidence", i, guess, confidence=0.7 if guess == "up" else 0.3)
        yield stock.call("Confidence", i, guess)
        yield stock.call("mid-candle price", i, guess, base_price=close * 1.01)
        yield stock.call("rounded price", i, guess, base_price=round(close, 1))
        yield stock.call("flatters itself", i, guess, reported_hit=is_hit or i % 2 == 0)
        yield stock.call("grades itself", i, guess, reported_hit=is_hit)


def scale_faults(stock, chance):
    for i in range(N_DAYS - 1):
        close, after = stock.closes[i], stock.closes[i + 1]
        forecast = close * (1 + 0.2 * (after / close - 1) + chance.gauss(0, 0.004))
        dividends, split = 1 + 0.02 * (1 - i / N_DAYS), 4 if i < N_DAYS / 2 else 1
        yield stock.call("fair prices", i, None, predicted_price=forecast)
        yield stock.call("bullish prices", i, None, predicted_price=close * 1.001)
        yield stock.call("raw prices", i, None, predicted_price=forecast * dividends)
        yield stock.call("raw with base", i, None, predicted_price=forecast * dividends, base_price=close * dividends)
        yield stock.call("raw intervals", i, "up", lower_price=close * split * 0.98, upper_price=close * split * 1.02)


def outcome_faults(stock, chance):
    """A log's own grader, with one bug each."""
    closes, opens = stock.closes, stock.opens
    for i in range(1, 61):
        move, guess = closes[i + 1] / closes[i] - 1, chance.choice(["up", "down"])
        logs = {
            "own return": {"reported_return": move},
            "own rounded return": {"reported_return": round(move, 3)},
            "own log return": {"reported_return": math.log1p(move)},
            "own price": {"reported_price": round(closes[i + 1], 2)},
            "own label": {"reported_direction": stock.way(i, i + 1) if abs(move) > 0.003 else "neutral"},
            "own return a day earlier": {"reported_return": closes[i] / closes[i - 1] - 1},
            "own label a day earlier": {"reported_direction": stock.way(i - 1, i)},
            "own return a day later": {"reported_return": closes[i + 2] / closes[i + 1] - 1},
            "own return from the open": {"reported_return": closes[i + 1] / opens[i + 1] - 1},
            "own price with itself": {"reported_price": closes[i], "base_price": closes[i]},
            "own return with itself": {"reported_return": 0},
            "own price in mid-candle": {"reported_price": (opens[i + 1] + closes[i + 1]) / 2},
            "own profit": {"reported_return": move if guess == "up" else -move},
            "own noise": {"reported_return": chance.gauss(0, 0.02)},
        }
        yield from (stock.call(model, i, guess, **columns) for model, columns in logs.items())


def rank_faults(basket, chance):
    for series in basket[:10]:
        for i in range(30):
            move = series.closes[i + 1] / series.closes[i] - 1
            yield series.call("leaky ranks", i, None, score=move + chance.gauss(0, 0.002))
            yield series.call("fair ranks", i, None, score=move + chance.gauss(0, 0.025))


def bar_faults():
    whole, holes, one_hole, stops, lags = market(["A.L", "HOLES.L", "ONEHOLE.L", "STOPS.L", "LAGS.L"], 100, 3, "XLON")
    closed = {40, 41}
    yield from whole.bars(closed) + holes.bars({10, 11, 12, 60, *closed}) + one_hole.bars({13, *closed})
    yield from stops.bars({*range(90, 100), *closed}) + lags.bars({*range(90, 100), *closed})
    yield {"asset": "A.L", "bar_date": "2023-01-07", "close": 123}
    # A copy of a Friday that is missing.
    yield {"asset": "ONEHOLE.L", "bar_date": "2023-01-21", "close": one_hole.closes[13]}
    for bar in market(["CL=F"], 30, 8)[0].bars():
        yield bar | ({"open": None, "close": -37.63} if str(bar["bar_date"]) == "2023-01-10" else {})
        yield bar | {"asset": "GC=F", "series": "G23"}
    for asset, ratio in {"SPLIT": 0.25, "REVERSE": 10, "THREE2": 0.67, "CRASH": 0.75, "ADJUSTED": 0.25}.items():
        for i, bar in enumerate(market([asset], N_DAYS, 4)[0].bars()):
            close = (100 + i % 2 / 100) * (ratio if i >= 50 else 1)
            adjusted = close * (1 if i >= 50 else ratio) if asset == "ADJUSTED" else None
            yield bar | {"open": None, "close": close, "adj_close": adjusted}
    for i, bar in enumerate(market(["MOON-USD"], 22, 5, "24/7")[0].bars()):
        yield bar | {"close": bar["close"] * (3 if i >= 10 else 1)}


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    folder, chance = tmp_path_factory.mktemp("planted"), random.Random(1)
    basket = market([f"S{n}" for n in range(32)], N_DAYS, 7)
    (coin,) = market(["COIN-USD"], 22, 2, "24/7")
    (stops,) = market(["STOPS.L"], 100, 3, "XLON")
    stock = basket[0]
    predictions = [
        *accuracy_faults(stock, coin, basket, chance),
        *exclusion_faults(stock, basket, chance),
        *call_faults(stock, chance),
        *scale_faults(stock, chance),
        *outcome_faults(stock, chance),
        *rank_faults(basket, chance),
        *(stops.call("london", i, "up") for i in range(85, 99)),
        *(row for series in basket[:8] for row in past_both_ends(series)),
    ]
    bars = [bar for series in (*basket, coin) for bar in series.bars()]
    bars = [bar | {"high": max(bar["open"], bar["close"]), "low": min(bar["open"], bar["close"])} for bar in bars]
    bars += bar_faults()
    return {"predictions": write_csv(folder / "p.csv", predictions), "bars": write_csv(folder / "b.csv", bars)}


@pytest.fixture(scope="module")
def planted(tmp_path_factory, files):
    return build(tmp_path_factory.mktemp("warned"), select="+findings +scorecard_by_model +scorecard_by_asset", **files)


def found(done, check, subject):
    return done.rows(
        "select * from findings where check_name = ? and coalesce(model, asset, calendar) = ?", check, subject
    )


@pytest.mark.parametrize(
    ("check", "subject", "words"),
    [
        ("weekday_bias", "69 of 89", "69 of its 89 ungraded predictions start on a Friday"),
        ("weekday_bias", "one week", "30 of its 30 ungraded predictions start on a Friday"),
        ("mostly_excluded", "mostly late", "30 of 40 predictions (75.0%) are late"),
        ("mostly_excluded", "mostly late", "The median is 5.5 hours past the deadline. Check that made_at"),
        ("mostly_excluded", "mostly late", "nextbar_grace_minutes"),
        ("mostly_excluded", "backfill", "All were written within 2 seconds"),
        ("mostly_excluded", "no bars", "are missing_bar, and so are not graded. The commonest reason: the base day"),
        ("below_chance", "4 in 20", "4 of 20 graded calls are right, far"),
        ("below_chance", "0 in 20", "flipped sign"),
        ("below_chance", "bad on coins", "4 of 20 graded calls on calendar 24/7"),
        ("too_good", "leak", "suggests a leak"),
        ("off_by_one_day", "follower", "198 of 198 calls match the bar before their own"),
        ("off_by_one_day", "follower", "only follows the last move"),
        ("off_by_one_day", "a day early", "match the bar after their own"),
        ("edge_in_the_gap", "reads the gap", "overnight gap"),
        ("one_sided", "95% up", "190 of 200 graded calls are up"),
        ("neutral_heavy", "half neutral", "100 of 200 calls are neutral"),
        ("untimed", HOSTILE, f"Model {HOSTILE} (unversioned, horizon 1): 200 of 200 graded predictions have no"),
        (
            "coverage_off",
            "narrow",
            "100 of 200 intervals hold the outcome, against a stated 80.0%. They are too narrow",
        ),
        ("coverage_off", "wide", "They are too wide"),
        ("call_contradicts_probability", "confidence as prob_up", "map it to confidence"),
        ("call_contradicts_probability", "prob_up as confidence", "map it to prob_up"),
        ("similar_names", "confidence", 'differs only in case from "Confidence"'),
        ("price_off_scale", "raw prices", "for S0 sit above the base close"),
        ("price_off_scale", "raw intervals", "adjusted for dividends or splits"),
        ("base_price_mismatch", "mid-candle price", "in 200 of 200 predictions"),
        ("reported_hit_mismatch", "flatters itself", "claims a hit"),
        ("calendar_gap", "XLON", "on 2 of its trading days: 2023-02-28, 2023-03-01."),
        ("reported_outcome_mismatch", "own return a day earlier", "are the move one bar earlier"),
        ("reported_outcome_mismatch", "own label a day earlier", "are the move one bar earlier"),
        ("reported_outcome_mismatch", "own return a day later", "are the move one bar later"),
        ("reported_outcome_mismatch", "own return from the open", "are measured from the open"),
        ("reported_outcome_mismatch", "own price with itself", "compared with itself"),
        ("reported_outcome_mismatch", "own return with itself", "compared with itself"),
        ("reported_outcome_mismatch", "own price in mid-candle", "taken in mid-candle"),
        ("reported_outcome_mismatch", "own profit", "have the sign reversed"),
        ("reported_outcome_mismatch", "own noise", "fit no usual mistake"),
        ("too_good", "leaky ranks", "rank correlation of 0.5 or more"),
        ("closed_day_move", "A.L", "set aside: 2023-01-07. That calendar was only guessed"),
        ("price_not_positive", "CL=F", "at or below zero on 2023-01-10"),
        ("unseen_rolls", "CL=F", "Its rolls cannot be seen"),
        ("calendar_gap", "XLON", "2023-03-01. That calendar was only guessed"),
        ("calendar_gap", "XLON", "XLON,2023-02-28,true"),
        ("missing_bars", "HOLES.L", "missing 4 of its trading days (2023-01-17, 2023-01-18, 2023-01-19, 2023-03-28)"),
        ("missing_bars", "STOPS.L", "10 trading days before its predictions end"),
        ("missing_bars", "NOBARS", "has no real bar at all. Predictions left as missing_bar: 40."),
        ("price_jump", "SPLIT", "on 2023-03-16 at 0.250 times its previous close, which looks like a split"),
        ("price_jump", "REVERSE", "at 9.999 times"),
        ("price_jump", "THREE2", "looks like a split"),
    ],
)
def test_a_planted_fault_fires_once(planted, check, subject, words):
    (finding,) = found(planted, check, subject)
    assert words in finding["message"]
    assert finding["severity"] == "warning"


@pytest.mark.parametrize(
    ("check", "subjects"),
    [
        ("weekday_bias", ["89 scattered", "one outage", "backfill", "both ends"]),
        ("mostly_excluded", ["seldom late", "half neutral"]),
        ("below_chance", ["7 in 20", "0 in 19", "one bad day"]),
        ("too_good", ["60%", "one good day", "fair ranks"]),
        ("off_by_one_day", ["some momentum", "leak", "0 in 20"]),
        ("edge_in_the_gap", ["foresees the gap", "foresees the session"]),
        ("one_sided", ["80% up"]),
        ("neutral_heavy", ["some neutral"]),
        ("untimed", ["one untimed"]),
        ("coverage_off", ["about right"]),
        ("call_contradicts_probability", ["confidence"]),
        ("similar_names", ["Confidence", "leak"]),
        ("price_off_scale", ["fair prices", "bullish prices", "raw with base", "narrow", "wide", "about right"]),
        ("base_price_mismatch", ["rounded price"]),
        ("reported_hit_mismatch", ["grades itself"]),
        ("reported_outcome_mismatch", ["own return", "own rounded return", "own log return", "own price", "own label"]),
        ("closed_day_move", ["ONEHOLE.L", "S0"]),
        ("unseen_rolls", ["GC=F", "S0"]),
        ("calendar_gap", ["XNYS", "24/7"]),
        ("missing_bars", ["A.L", "ONEHOLE.L", "LAGS.L", "COIN-USD"]),
        ("price_jump", ["CRASH", "ADJUSTED", "MOON-USD"]),
    ],
)
def test_a_near_miss_stays_quiet(planted, check, subjects):
    known = planted.rows(
        "select model as name from graded_predictions union select unnest([asset, calendar]) from checked_bars"
    )
    assert set(subjects) <= {row["name"] for row in known}
    assert [finding for subject in subjects for finding in found(planted, check, subject)] == []


def test_the_evidence_is_in_columns(planted):
    (finding,) = found(planted, "below_chance", "4 in 20")
    evidence = [finding[name] for name in ("n_rows", "n_total", "observed", "expected", "z_score")]
    assert evidence == pytest.approx([4, 20, 0.2, 0.5, -6 / 5**0.5])


def test_a_finding_leads_to_its_rows(planted):
    (finding,) = found(planted, "mostly_excluded", "mostly late")
    rows = planted.rows(
        "from graded_predictions where model = ? and status = ? and base_date between ? and ?",
        *(finding[name] for name in ("model", "status", "first_date", "last_date")),
    )
    assert len(rows) == finding["n_rows"] == 30
    assert found(planted, "weekday_bias", "69 of 89")[0]["weekday"] == 5


def verdicts(done):
    return {row["model"]: row["verdict"] for row in done.rows("from scorecard_by_model")}


def test_a_finding_that_doubts_the_grades_makes_a_model_suspect(planted):
    suspects = {model for model, verdict in verdicts(planted).items() if verdict == "suspect"}
    assert suspects >= {"leak", "follower", "a day early", "reads the gap", "raw prices", "raw intervals"}
    assert not suspects & {"60%", "95% up", "narrow", "fair prices"}
    assert "too_good" in planted.one("from scorecard_by_asset where model = 'leak'")["verdict_reason"]


def test_findings_are_printed_as_warnings(planted):
    assert (planted.statuses["nextbar_findings"], planted.statuses["nextbar_findings_gate"]) == ("warn", "pass")
    assert "WARNING weekday_bias: Model 69 of 89 (unversioned, horizon 1): 69 of its 89" in planted.log
    assert "WARNING untimed: Model o'brien {{ 1 + 1 }} {x} second line (" in planted.log


def test_fail_on_fails_only_the_gate_and_ignored_checks_vanish(tmp_path, files):
    settings = {"fail_on": ["below_chance", "untimed"], "ignore_findings": ["untimed", "one_sided", "too_good"]}
    settings |= {
        "require_verdict": "better_than_chance",
        "require_models": ["leak@unversioned", "leaky ranks", "95% up", "it's {x}"],
    }
    done = build(tmp_path, check=False, prices_adjusted=True, **settings, **files)
    assert not done.success
    assert {name for name, status in done.statuses.items() if status in ("fail", "error", "skipped")} == {
        "nextbar_findings_gate",
        "int_nextbar__completion",
    }
    severities = {row["check_name"]: row["severity"] for row in done.rows("select * from findings")}
    assert {name for name, severity in severities.items() if severity == "error"} == {
        "below_chance",
        "verdict_not_earned",
    }
    assert verdicts(done)["leak"] == "beats_baseline"
    unearned = done.rows("from findings where check_name = 'verdict_not_earned' order by finding_number")
    assert [row["model"] for row in unearned] == ["95% up", None]
    assert "its verdict is no_evidence, and better_than_chance is required" in unearned[0]["message"]
    assert """names "it's {x}", but no model has that name""" in unearned[1]["message"]
    assert not {"untimed", "one_sided", "price_jump"} & set(severities)
    assert "ERROR below_chance: Model 0 in 20" in done.log and "untimed:" not in done.log


def test_a_misspelt_check_is_refused(tmp_path, files):
    message = refusal(tmp_path, select="stg_nextbar__settings", fail_on=["below_chanse"], **files)
    assert "nextbar_fail_on" in message and "below_chance" in message


def test_many_assets_with_one_problem_make_a_short_list_with_the_predicted_first(tmp_path):
    whole, *broken, least_broken = market([f"S{n:03}" for n in range(302)], 12, 6)
    bars = [*whole.bars(), *least_broken.bars({4}), *(bar for series in broken for bar in series.bars({4, 5, 6}))]
    late_start = whole.call("m", 0, "up", as_of=days_after(whole.dates[0], -14), made_at=None)
    calls = [late_start, least_broken.call("m", 0, "up")]
    inputs = {"predictions": write_csv(tmp_path / "p.csv", calls), "bars": write_csv(tmp_path / "b.csv", bars)}
    done = build(tmp_path, select="+findings", **inputs)
    rows = done.rows("select * from findings where check_name = 'missing_bars' order by finding_number")
    assert [row["asset"] for row in rows] == ["S000", "S301", *(f"S{n:03}" for n in range(1, 19)), None]
    assert "S000 has no bars until 2023-01-03, 8 trading days after" in rows[0]["message"]
    assert "282 more like these: S019, S020, S021, S022, S023 and 277 more" in rows[-1]["message"]
    assert done.log.count("WARNING missing_bars") == 4
