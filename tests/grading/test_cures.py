"""Each question is asked, all in one run, and each cure that it prints gives the right grades when it is pasted."""

from datetime import timedelta

import pytest
from harness import write_csv
from logs import log, market, wrongly_graded
from staging import write
from traps import cures, run

NY, COIN = market("ACME"), market("COIN-USD", "24/7")
BARE_COIN, WEEKS = market("BTC", "24/7"), market("ACME", size="1w", n_days=50)


def chance(is_up):
    return 70 if is_up else 30


def without(rows, *names):
    return [{name: value for name, value in row.items() if name not in names} for row in rows]


def semicolons(rows):
    return "".join(";".join(map(str, line)) + "\n" for line in [rows[0], *(row.values() for row in rows)])


def many_faults():
    """No asset, no zone, percentages, a constant in percent, and three classes."""

    def columns(b, up):
        return {"made_at": NY.after_close(b).replace(tzinfo=None), "prob": chance(up), "direction": 2 * up}

    return without(log("m", NY, columns), "asset"), without(NY.bars(), "asset")


def european():
    """Dates and numbers that could be read two ways, and percentages with decimal commas."""
    days = [day for day in range(45) if NY.date(day).day <= 12 and NY.date(day + 1).day <= 12]

    def columns(b, up):
        return {"as_of": f"{NY.date(b):%d.%m.%Y}", "prob_up": f"{chance(up)},5", "direction": ...}

    bars = [
        {"asset": "ACME", "date": NY.date(day), "close": f"{close:.3f}".replace(".", ",")}
        for day, close in enumerate(NY.closes)
    ]
    return semicolons(list(log("m", NY, columns, bases=days))), semicolons(bars)


def contradicted(shift):
    """Its price says that the date is the target, and its outcome that it is the base."""

    def columns(b):
        return {
            "date": NY.date(b + shift),
            "current_price": NY.closes[b + shift - 1],
            "actual_return": NY.move(b + shift, b + shift + 1),
        }

    return list(log("m", NY, columns)), NY.bars()


def early(meant):
    def columns(b):
        return {"made_at": COIN.after_open(b + meant, minutes=20), "base_price": COIN.closes[b]}

    return list(log("m", COIN, columns)), COIN.bars()


def seconds_late():
    coin = market("FAST-USD", "24/7", size="30min")
    bars = [bar | {"bar_date": coin.days.opens[period]} for period, bar in enumerate(coin.bars())]
    return list(log("m", coin, lambda b: {"made_at": coin.after_open(b + 1, seconds=20)})), bars


def all_day():
    calls = list(log("m", COIN, lambda b: {"made_at": COIN.after_open(b, hours=22)}))
    drafts = [
        row | {"id": "draft out", "made_at": row["made_at"] - timedelta(hours=hours)}
        for row in calls
        for hours in (7, 14)
    ]
    return calls + drafts, COIN.bars()


def desks(is_one_model):
    first = list(
        log("a", NY, lambda b: {"as_of": NY.date(b), "made_at": NY.after_close(b), "run": "early", "model": ...})
    )
    second = list(
        log(
            "b", NY, lambda b: {"as_of": NY.date(b), "made_at": NY.after_close(b, hours=1), "run": "late", "model": ...}
        )
    )
    return [row | {"id": "early out"} if is_one_model else row for row in first] + second, NY.bars()


def sizes(scale):
    return list(
        log(
            "m",
            NY,
            lambda b, up: {"as_of": NY.date(b), "expected_return": scale * (1 if up else -0.5), "direction": ...},
        )
    ), NY.bars()


def own_sizes():
    return list(log("m", NY, lambda b: {"as_of": NY.date(b), "actual_return": 30 * NY.move(b, b + 1)})), None


def of_the_call():
    return list(log("m", NY, lambda b: {"created_at": NY.date(b), "probability": 0.8})), NY.bars()


def both_bare():
    return list(log("m", NY, lambda b: {"as_of": NY.date(b), "created_at": NY.date(b), "probability": 0.8})), NY.bars()


def two_forecasts():
    def columns(b, up):
        return {"as_of": NY.date(b), "direction": ..., "signal": int(up), "prediction": int(up)}

    return list(log("m", NY, columns)), [bar | {"last": bar["close"], "price": bar.pop("close")} for bar in NY.bars()]


def unknown_forecasts():
    def columns(b, up):
        return {"as_of": NY.date(b), "direction": ..., "pred_a": int(up), "pred_b": int(up)}

    return list(log("m", NY, columns)), NY.bars()


def regression(forecast):
    def columns(b, up):
        return {"as_of": NY.date(b), "direction": ..., "y_pred": forecast(b, (b if up else -b) / 5000)}

    return list(log("m", NY, columns)), NY.bars()


def nixtla_returns():
    def columns(b, up):
        return {"asset": ..., "direction": ..., "unique_id": "ACME", "ds": NY.date(b + 1), "Naive": up / 50 - 0.01}

    return list(log("m", NY, columns)), NY.bars()


def own_weekends():
    return list(
        log("m", BARE_COIN, lambda b: {"as_of": BARE_COIN.date(b), "actual_return": BARE_COIN.move(b, b + 1)})
    ), None


def sundays(days_on):
    bars = [
        {"asset": "ACME", "date": WEEKS.days.bucket(bar["bar_date"]) + timedelta(days_on), "close": bar["close"]}
        for bar in WEEKS.bars()
    ]
    return list(log("m", WEEKS, lambda b: {"made_at": WEEKS.after_close(b)})), bars


def gecko(days_on):
    bars = [
        {"asset": COIN.asset, "date": COIN.date(day + days_on), "price": close, "market_cap": 1}
        for day, close in enumerate(COIN.closes)
    ]
    return list(log("m", COIN, lambda b: {"as_of": COIN.date(b)})), bars


def two_sizes():
    hourly = market("OTHER-USD", "24/7", size="1h")
    bars = [bar | {"bar_date": hourly.days.opens[day]} for day, bar in enumerate(hourly.bars())]
    calls = list(log("m", NY, lambda b: {"made_at": NY.after_close(b)}))
    return [*calls, calls[-1] | {"id": "out", "asset": hourly.asset}], NY.bars() + bars


# Each input, and for each run the start of every cure to paste from it.
CASES = {
    "many faults at once": (
        many_faults,
        ["--asset", "--timezone", "--prediction-columns '{prob_up", "--prediction-columns '{direction", "--zero-means"],
    ),
    "european": (european, ["--date-order day_first", "--decimal-mark comma", "--prediction-columns '{prob_up"]),
    "the date is the base": (lambda: contradicted(0), ["--prediction-columns as_of="]),
    "the date is the target": (lambda: contradicted(1), ["--prediction-columns target_date="]),
    "from the stated price": (lambda: early(1), ["--entry stated"]),
    "about the bar after": (lambda: early(0), ["--entry close"]),
    "seconds into a short bar": (seconds_late, ["--grace-minutes 0.34"]),
    "the last call counts": (all_day, ["--bar-size 1d"]),
    "reruns of one model": (lambda: desks(True), ["--prediction-columns '{model_version"]),
    "large fractions": (lambda: sizes(0.9), ["--prediction-columns predicted_return="]),
    "own returns in percent": (own_sizes, ["--prediction-columns '{reported_return"]),
    "bare dates and a confidence": (of_the_call, ["--prediction-columns as_of=", "--prediction-columns confidence="]),
    "bare dates left out": (both_bare, ["--prediction-columns '{made_at: null", "--prediction-columns prob_up="]),
    "two names for one column": (two_forecasts, ["--prediction-columns direction=", "--bar-columns close="]),
    "a column for each model": (unknown_forecasts, ["--prediction-columns '{direction: {models"]),
    "forecasts of returns with no origin": (
        nixtla_returns,
        ["--prediction-columns '{horizon", "--prediction-columns '{predicted_return"],
    ),
    "prices named y_pred": (
        lambda: regression(lambda b, move: NY.closes[b] * (1 + move)),
        ["--prediction-columns '{predicted_price"],
    ),
    "returns named y_pred": (lambda: regression(lambda _, move: move), ["--prediction-columns '{predicted_return"]),
    "own outcomes at weekends": (own_weekends, ["--calendar 24/7"]),
    "weeks from Sunday": (lambda: sundays(-1), ["--bar-label start"]),
    "weeks to Sunday": (lambda: sundays(6), ["--bar-label end"]),
    "the close of the day before": (lambda: gecko(1), ["--bar-label end"]),
    "bars of two sizes": (two_sizes, ["--bar-size 1d"]),
}


@pytest.mark.parametrize("case", CASES)
def test_a_pasted_cure_gives_the_right_grades(case, tmp_path):
    make, starts = CASES[case]
    arguments = ""
    for name, rows in zip(["predictions", "bars"], make(), strict=True):
        if rows:
            write(tmp_path, {f"{name}.csv": rows}) if isinstance(rows, str) else write_csv(
                tmp_path / f"{name}.csv", rows
            )
            arguments += f" --{name} {name}.csv"
    asked = run(tmp_path, tmp_path, arguments)
    assert not asked.success
    for start in starts:
        offered = [cure for cure in cures(asked) if cure.startswith(start)]
        assert offered, (start, asked.errors)
        arguments += " " + offered[0].replace("AAPL", "ACME")
    done = run(tmp_path, tmp_path, arguments)
    assert done.success, done.errors
    assert wrongly_graded(done) == []


def test_every_unknown_word_is_listed_with_its_count(tmp_path):
    words = ["moon", "moon", "rekt", "it's 50/50"]
    rows = log("m", NY, lambda b: {"as_of": NY.date(b), "direction": words[b % 4], "lower": 1, "upper": 999})
    write_csv(tmp_path / "p.csv", list(rows))
    write_csv(tmp_path / "b.csv", NY.bars())
    asked = run(
        tmp_path, tmp_path, "--predictions p.csv --bars b.csv --prediction-columns '{interval_level: {value: 95}}'"
    )
    assert """"it's 50/50" (10), "moon" (20), "rekt" (10)""" in asked.errors
    (cure,) = [cure for cure in cures(asked) if "interval_level" in cure]
    done = run(tmp_path, tmp_path, f"--predictions p.csv --bars b.csv --prediction-columns direction=null {cure}")
    assert done.rows("select distinct status, interval_level from graded_predictions") == [
        {"status": "no_call", "interval_level": 0.95}
    ]
