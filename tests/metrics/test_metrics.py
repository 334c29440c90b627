"""Every metric against scikit-learn, SciPy and statsmodels, on seeded data with ties, extremes and empty groups."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from harness import build
from markets import trading_dates
from scipy import integrate, optimize, stats
from sklearn import calibration, metrics
from statsmodels.stats.multitest import multipletests
from statsmodels.stats.proportion import proportion_confint

MIN_SAMPLE = 30
ASSETS = {"RISER": "XNYS", "COIN-USD": "24/7"} | {f"S{number}": "XNYS" for number in range(6)}
KEYS = ["model", "model_version", "horizon"]
CELLS = {"tp": (True, True), "fp": (True, False), "fn": (False, True), "tn": (False, False)}


def asset_inputs(random, asset, skill):
    dates = trading_dates(ASSETS[asset])[:330]
    moves = np.full(330, 0.001) if asset == "RISER" else random.choice([-0.01, 0, 0.012], 330, p=[0.47, 0.03, 0.5])
    closes = 100 * np.exp(np.cumsum(moves))
    day, tables = np.arange(320), []
    for model, horizon in [("tied", 1), ("smooth", 1), ("wrong", 1), ("smooth", 3), ("stocks", 3), ("silent", 1)]:
        lean = np.sign(closes[day + horizon] - closes[day]) * skill * (-1 if model == "wrong" else 1)
        scores = np.clip(random.random(320) + lean, 0, 1)
        rows = pd.DataFrame({"model": model, "asset": asset, "as_of": dates[:320], "horizon": horizon})
        if model == "silent":
            rows["direction"] = random.choice(["up", "neutral", "unpredictable"], 320, p=[0.1, 0.1, 0.8])
        else:
            rows["prob_up"] = scores.round(1) if model == "tied" else scores
            rows["predicted_return"] = np.where(day % 3, random.normal(0, 0.01, 320), np.nan)
            rows["predicted_price"] = np.where(day % 2, closes[day] * 1.004, np.nan)
            rows["lower_price"] = np.where(day > 50, closes[day] * random.uniform(0.97, 1, 320), np.nan)
            rows["upper_price"] = closes[day] * random.uniform(1, 1.03, 320)
            rows["interval_level"] = random.choice([0.8, 0.95, np.nan], 320)
            rows["score"] = (scores * 4).round() if model == "tied" else scores
        if model != "stocks" or asset != "COIN-USD":
            tables.append(rows.sample(frac=0.9, random_state=random))
    # It makes no call, so it is in the scorecards only for its intervals.
    bounds = {"lower_price": closes[day] * 0.995, "upper_price": closes[day] * 1.02, "score": random.random(320)}
    tables.append(pd.DataFrame({"model": "no calls", "asset": asset, "as_of": dates[:320], "horizon": 1, **bounds}))
    return pd.concat(tables), pd.DataFrame({"asset": asset, "bar_date": dates, "close": closes})


@pytest.fixture(scope="module")
def done(tmp_path_factory):
    folder, random = tmp_path_factory.mktemp("metrics"), np.random.default_rng(3)
    inputs = zip(*(asset_inputs(random, asset, 0.025 * number) for number, asset in enumerate(ASSETS)), strict=True)
    files = {name: folder / f"{name}.parquet" for name in ["predictions", "bars"]}
    for path, tables in zip(files.values(), inputs, strict=True):
        pd.concat(tables, ignore_index=True).to_parquet(path)
    return build(
        folder, min_sample=MIN_SAMPLE, rolling_days=60, ignore_findings=["too_good", "price_off_scale"], **files
    )


@pytest.fixture(scope="module")
def rows(done):
    """The graded, neutral and flat rows, with the chance test's row value."""
    rows = pd.DataFrame(done.rows("from graded_predictions where status in ('graded', 'neutral', 'flat')"))
    rows = rows.sort_values("base_date").assign(rose=lambda r: r.outcome == "up", called=lambda r: r.call == "up")
    for _, group in rows[rows.status != "flat"].groupby([*KEYS, "asset"]):
        calls, outcomes = group.call.map({"up": 1, "neutral": 0, "down": -1}), 2 * group.rose - 1
        centred = (calls - calls.expanding().mean()) * (outcomes - outcomes[::-1].expanding().mean())
        rows.loc[group.index, "chance"] = centred
    return rows.assign(hit=rows.called == rows.rose)


def enough(sample, metric, is_defined=True):
    return metric() if len(sample) >= MIN_SAMPLE and is_defined else None


def clusters(rows, is_mixed):
    days = (pd.to_datetime(rows.target_date) - pd.Timestamp("2000-01-01")).dt.days
    runs = days // (4 * rows.horizon) if is_mixed else (rows.target_day_number - 1) // (3 * rows.horizon)
    return days.where(rows.horizon == 1, runs).to_numpy()


def clustered(values, groups):
    """The mean, its variance as statsmodels clusters it, and the degrees of freedom."""
    fit = sm.OLS(np.asarray(values, float), np.ones(len(values))).fit(cov_type="cluster", cov_kwds={"groups": groups})
    variance = fit.cov_params()[0, 0]
    return fit.params[0], variance if variance > 1e-20 else 0, len(set(groups)) - 1


def interval(sample, is_mixed):
    if len(sample) < MIN_SAMPLE:
        return None, None
    _, variance, degrees = clustered(sample.hit, clusters(sample, is_mixed))
    share = sample.hit.mean()
    size = min(len(sample), share * (1 - share) / variance) if variance else degrees + 1
    return proportion_confint(share * size, size, 2 * stats.norm.sf(stats.t.ppf(0.975, degrees)), "wilson")


def call_metrics(graded, is_mixed):
    y, called = graded.rose, graded.called
    wanted = {cell: ((called == call) & (y == rose)).sum() for cell, (call, rose) in CELLS.items()}
    samples = {"accuracy": graded, "precision": graded[called], "recall": graded[y], "specificity": graded[~y]}
    for name, sample in samples.items():
        wanted[f"{name}_low"], wanted[f"{name}_high"] = interval(sample, is_mixed)
    return wanted | {
        "accuracy": enough(graded, lambda: metrics.accuracy_score(y, called)),
        "always_up_accuracy": enough(graded, y.mean),
        "precision": enough(samples["precision"], lambda: metrics.precision_score(y, called)),
        "recall": enough(samples["recall"], lambda: metrics.recall_score(y, called)),
        "specificity": enough(samples["specificity"], lambda: metrics.recall_score(~y, ~called)),
        "f1": enough(graded, lambda: metrics.f1_score(y, called), (y | called).any()),
        "balanced_accuracy": enough(graded, lambda: metrics.balanced_accuracy_score(y, called), y.nunique() == 2),
        "mcc": enough(graded, lambda: metrics.matthews_corrcoef(y, called), y.nunique() == called.nunique() == 2),
    }


def probability_metrics(sample):
    y, p, both = sample.rose, sample.prob_up, sample.rose.nunique() == 2
    return {
        "n_probabilities": len(sample),
        "auc": enough(sample, lambda: metrics.roc_auc_score(y, p), both),
        "average_precision": enough(sample, lambda: metrics.average_precision_score(y, p), y.any()),
        "brier": enough(sample, lambda: metrics.brier_score_loss(y, p, pos_label=True)),
        "brier_skill": enough(sample, lambda: metrics.r2_score(y, p), both),
        "log_loss": enough(sample, lambda: metrics.log_loss(y, p.clip(1e-15, 1 - 1e-15), labels=[False, True])),
    }


def size_and_interval_metrics(rows):
    move = rows.predicted_return.fillna(rows.predicted_price / rows.base_close - 1).dropna()
    actual = rows.actual_return[move.index]
    bands = rows.dropna(subset=["lower_price", "upper_price"])
    levelled = bands.dropna(subset="interval_level")
    # The interval score is 2 / alpha times the pinball losses of the two ends.
    scores = [
        sum(
            max(q * (row.target_close - end), (q - 1) * (row.target_close - end))
            for q, end in [
                ((1 - row.interval_level) / 2, row.lower_price),
                ((1 + row.interval_level) / 2, row.upper_price),
            ]
        )
        * 2
        / (1 - row.interval_level)
        / row.base_close
        for row in levelled.itertuples()
    ]
    return {
        "return_mae": enough(move, lambda: metrics.mean_absolute_error(actual, move)),
        "no_change_mae": enough(move, actual.abs().mean),
        "coverage": enough(bands, bands.target_close.between(bands.lower_price, bands.upper_price).mean),
        "mean_interval_width": enough(bands, ((bands.upper_price - bands.lower_price) / bands.base_close).mean),
        "mean_interval_level": enough(levelled, levelled.interval_level.mean),
        "interval_score": enough(levelled, lambda: np.mean(scores)),
    }


def e_value(mean, variance, degrees):
    """The t statistic's likelihood ratio, integrated numerically over effect sizes drawn from N(0, 1/25)."""
    t, n = mean / variance**0.5 if variance else 0, degrees + 1
    # The statistic is a normal over a root mean square, and the prior widens that normal.
    roots = np.linspace(1e-6, 3, 3001)
    weights = stats.chi.pdf(roots, degrees, scale=degrees**-0.5) * roots
    effects = np.linspace(-1.6, 1.6, 801)
    densities = integrate.simpson(stats.norm.pdf(t * roots - effects[:, None] * n**0.5) * weights, x=roots)
    return min(
        integrate.simpson(densities * stats.norm.pdf(effects, scale=0.2), x=effects) / stats.t.pdf(t, degrees), 1e12
    )


def passes_e_bh(e_values):
    """e-BH is Benjamini and Hochberg's procedure on the reciprocals."""
    return multipletests(np.minimum(1 / np.asarray(e_values, float), 1), method="fdr_bh")[0]


def return_metrics(rows, is_mixed):
    called = rows[rows.call != "neutral"]
    if len(called) < MIN_SAMPLE:
        return {"n_call_returns": len(called), "mean_call_return": None, "mean_call_return_low": None}
    returns = called.actual_return.where(called.call == "up", -called.actual_return)
    mean, variance, degrees = clustered(returns, clusters(called, is_mixed))
    margin = stats.t.ppf(0.975, degrees) * variance**0.5
    return {
        "n_call_returns": len(called),
        "mean_call_return": returns.mean(),
        "mean_call_return_low": mean - margin,
        "mean_call_return_high": mean + margin,
        "always_up_return": called.actual_return.mean(),
    }


def p_values(calls, graded, is_mixed):
    if len(graded) < MIN_SAMPLE or len(set(clusters(graded, is_mixed))) < 20:
        return {"chance_p_value": None, "baseline_p_value": None}
    mean, variance, degrees = clustered(calls.chance, clusters(calls, is_mixed))
    chance = 2 * stats.t.sf(abs(mean) / variance**0.5, degrees) if variance else 1
    baseline_hit = graded.rose == (graded.rose.mean() >= 0.5)
    mean, variance, degrees = clustered(1 * graded.hit - baseline_hit, clusters(graded, is_mixed))
    return {"chance_p_value": chance, "baseline_p_value": stats.t.sf(mean / variance**0.5, degrees) if variance else 1}


def scorecard(done, grain):
    keys = KEYS + ([] if grain == "model" else [grain])
    return keys, {tuple(row[key] for key in keys): row for row in done.rows(f"from scorecard_by_{grain}")}


def assert_equal(actual, wanted, tolerance=1e-9):
    assert {name: actual[name] for name in wanted} == pytest.approx(wanted, abs=tolerance), actual


@pytest.mark.parametrize("grain", ["model", "asset", "weekday"])
def test_scorecards_equal_the_libraries(done, rows, grain):
    keys, cards = scorecard(done, grain)
    for key, group in rows.groupby(keys):
        is_mixed, card = grain != "asset" and key[0] != "stocks", cards.pop(key)
        calls, graded = group[group.status != "flat"], group[group.status == "graded"]
        is_neutral = calls.call == "neutral"
        assert_equal(card, call_metrics(graded, is_mixed))
        assert_equal(card, probability_metrics(calls.dropna(subset="prob_up")) | size_and_interval_metrics(group))
        assert_equal(card, return_metrics(group, is_mixed))
        assert_equal(card, p_values(calls, graded, is_mixed), 1e-6)
        assert_equal(card, {"neutral_rate": enough(calls, is_neutral.mean)})
        assert_equal(card, {"accuracy_with_neutrals": enough(calls, (1.0 * calls.hit).mask(is_neutral, 0.5).mean)})
    assert [card["n_with_neutrals"] for card in cards.values()] == [0] * len(cards)


def test_e_values_equal_a_numerical_integration(done, rows):
    _, cards = scorecard(done, "model")
    for key, group in rows[rows.status != "flat"].groupby(KEYS):
        graded, is_mixed = group[group.status == "graded"], key[0] != "stocks"
        gain = 1 * graded.hit - (graded.rose == (graded.rose.mean() >= 0.5))
        wanted = [
            e_value(*clustered(group.chance, clusters(group, is_mixed))),
            e_value(*clustered(gain, clusters(graded, is_mixed))),
        ]
        assert [cards[key]["chance_e_value"], cards[key]["baseline_e_value"]] == pytest.approx(wanted, rel=1e-6)


def test_verdicts_use_e_bh(done, rows):
    seen, n_held_back = set(), 0
    for grain in ["model", "asset", "weekday"]:
        keys, cards = scorecard(done, grain)
        cards = pd.DataFrame(cards.values()).join(rows.groupby(keys).chance.mean(), on=keys)
        assert set(cards[cards.chance_e_value.isna()].verdict) <= {"insufficient_sample"}
        cards = cards.dropna(subset="chance_e_value")
        cards["one_look"] = cards.groupby(KEYS).chance_p_value.transform(lambda p: multipletests(p, method="fdr_bh")[0])
        for _, family in cards.groupby(lambda _: 0) if grain == "model" else cards.groupby(KEYS):
            holds = passes_e_bh(family.chance_e_value)
            rules = {
                "worse_than_chance": holds & (family.chance < 0),
                "beats_baseline": holds & (family.baseline_p_value < 0.5) & (family.baseline_e_value >= 10),
                "better_than_chance": holds,
                "promising": family.one_look & (family.chance > 0),
            }
            assert list(family.verdict) == list(np.select(list(rules.values()), list(rules), "no_evidence"))
            n_held_back += (~holds & (family.chance_e_value >= 20)).sum()
        seen |= set(cards.verdict)
    assert seen >= {"worse_than_chance", "beats_baseline", "better_than_chance", "promising", "no_evidence"}
    assert n_held_back > 0


def test_the_wait_is_where_the_e_value_would_pass_at_this_rate(done, rows):
    """At a fixed rate, t squared grows with the degrees of freedom."""
    cards = pd.DataFrame(done.rows("from scorecard_by_asset where horizon = 1 and chance_e_value is not null"))
    waiting = cards[cards.verdict.isin(["promising", "no_evidence"])].dropna(subset="days_to_verdict")
    assert len(waiting) >= 2
    for card in waiting.itertuples():
        family = cards[cards.model == card.model]
        needed = 20 * len(family) / (passes_e_bh(family.chance_e_value).sum() + 1)
        sample = rows[(rows.model == card.model) & (rows.horizon == 1) & (rows.asset == card.asset)]
        chance = sample.chance.dropna()
        rate = chance.mean() / chance.std(ddof=0)
        n = optimize.brentq(lambda n, rate=rate, needed=needed: e_value(rate, 1 / (n - 1), n - 1) - needed, 200, 5000)
        span = (sample.target_date.max() - sample.target_date.min()).days + 1
        assert card.days_to_verdict == pytest.approx(span * (n / len(chance) - 1), abs=2)
        assert f"about {card.days_to_verdict:.0f} more days at this rate" in card.verdict_reason


def fifths(period):
    """The top fifth's mean return less the bottom's. Tied scores hold their places with their mean return."""
    returns = period.groupby("score").actual_return.transform("mean")[period.score.sort_values().index].to_numpy()
    parts = pd.qcut(np.arange(len(period)), 5, labels=False)
    return returns[parts == 4].mean() - returns[parts == 0].mean()


def test_rank_ic_equals_scipy(done):
    scored = pd.DataFrame(done.rows("from graded_predictions where score is not null and outcome is not null"))
    cards = {(card["model"], card["horizon"]): card for card in done.rows("from rank_scorecard")}
    for (model, horizon), sample in scored.groupby(["model", "horizon"]):
        by_date = [period for _, period in sample.groupby("base_date") if len(period) >= 5]
        periods = [period for period in by_date if min(period.score.nunique(), period.actual_return.nunique()) > 1]
        ics = [stats.spearmanr(period.score, period.actual_return).statistic for period in periods]
        mean, variance, degrees = clustered(ics, [clusters(period, model != "stocks").min() for period in periods])
        low, high = stats.t.interval(0.95, degrees, mean, variance**0.5)
        card = cards.pop((model, horizon))
        assert_equal(card, {"n_periods": len(periods), "n_ranked": sum(map(len, periods)), "n_clusters": degrees + 1})
        assert_equal(card, {"rank_ic": mean, "rank_ic_low": low, "rank_ic_high": high})
        assert_equal(card, {"top_minus_bottom": np.mean([fifths(period) for period in periods])})
        assert card["chance_e_value"] == pytest.approx(e_value(mean, variance, degrees), rel=1e-6)
        wanted = {"wrong": "worse_than_chance", "no calls": "no_evidence"}.get(model, "better_than_chance")
        assert card["verdict"] == wanted
    assert not cards


def test_a_row_without_a_call_counts_for_coverage_and_is_not_neutral(done):
    sample = pd.DataFrame(done.rows("from graded_predictions where status = 'no_call'"))
    card = done.one("from scorecard_by_model where model = 'no calls'")
    assert card["n_no_call"] == card["n_intervals"] == len(sample) == 8 * 320
    assert (card["n_with_neutrals"], card["n_call_returns"], card["neutral_rate"]) == (0, 0, None)
    assert_equal(card, size_and_interval_metrics(sample.astype({"predicted_return": float, "predicted_price": float})))
    assert "no calls to judge" in card["verdict_reason"]


def model_rows(done, mart, key, order):
    return pd.DataFrame(
        done.rows(f"from {mart} where model = ? and model_version = ? and horizon = ? order by {order}", *key)
    )


def samples(rows):
    for (model, version, horizon), group in rows[rows.status != "flat"].dropna(subset="prob_up").groupby(KEYS):
        yield (model, version, int(horizon)), group


def test_curve_points_are_exact_and_thinned_past_a_thousand(done, rows):
    sizes = []
    for key, sample in samples(rows):
        curve = model_rows(done, "threshold_curve", key, "threshold desc").set_index("threshold")
        fpr, recall, thresholds = (
            a[1:] for a in metrics.roc_curve(sample.rose, sample.prob_up, drop_intermediate=False)
        )
        precision = metrics.precision_recall_curve(sample.rose, sample.prob_up)[0][-2::-1]
        wanted = pd.DataFrame({"false_positive_rate": fpr, "recall": recall, "precision": precision}, thresholds)
        wanted["f1"] = (2 * wanted.precision * wanted.recall / (wanted.precision + wanted.recall)).fillna(0)
        np.testing.assert_allclose(curve[wanted.columns], wanted.loc[curve.index], atol=1e-9, rtol=0)
        assert (curve.tp + curve.fp + curve.fn + curve.tn == len(sample)).all()
        for point in curve.dropna(subset="flag_threshold").iloc[::20].itertuples():
            above, below = sample.prob_up > point.flag_threshold, sample.prob_up < point.flag_threshold
            assert ((above & sample.rose).sum(), (below & sample.rose).sum()) == (point.tp, point.fn)
            assert (above.sum(), below.sum()) == (point.tp + point.fp, point.fn + point.tn)
        assert list(curve.index[curve.flag_threshold.isna()]) == [0]
        assert list(curve.index[[0, -1]]) == list(thresholds[[0, -1]])
        assert len(curve) == len(thresholds) if len(thresholds) <= 1000 else 800 < len(curve) <= 1000
        sizes.append(len(thresholds))
    assert min(sizes) == 11
    assert max(sizes) > 1000


def test_calibration_equals_scikit_learn(done, rows):
    for key, sample in samples(rows):
        bins = model_rows(done, "calibration", key, "bin")
        wanted = calibration.calibration_curve(sample.rose, sample.prob_up, n_bins=10, strategy="uniform")
        np.testing.assert_allclose([bins.actual_up_rate, bins.mean_prob_up], wanted, atol=1e-9, rtol=0)


def test_history_equals_expanding_and_rolling_means(done, rows):
    for (model, version, horizon), graded in rows[rows.status == "graded"].groupby(KEYS):
        history = model_rows(done, "scorecard_history", (model, version, int(horizon)), "target_date")
        values = graded.set_index(pd.to_datetime(graded.target_date))[["hit", "rose"]].sort_index()
        wanted = values.expanding(MIN_SAMPLE).mean()[~values.index.duplicated(keep="last")]
        actual = history[["cumulative_accuracy", "cumulative_always_up_accuracy"]].astype(float)
        np.testing.assert_allclose(actual, wanted, atol=1e-9, rtol=0)
        for day in history.dropna().iloc[::7].itertuples():
            so_far = values[: pd.Timestamp(day.target_date)]
            window = so_far[min(so_far.index[-1] - pd.Timedelta(days=59), so_far.index[-MIN_SAMPLE]) :]
            assert (day.rolling_n_graded, day.rolling_first_date) == (len(window), window.index[0].date())
            assert [day.rolling_accuracy, day.rolling_always_up_accuracy] == pytest.approx(list(window.mean()))


def test_head_to_head_uses_only_what_both_had_graded(done, rows):
    graded, pairs = rows[rows.status == "graded"], done.rows("from head_to_head")
    assert len(pairs) == 6 + 1
    for pair, has_leader in zip(pairs, passes_e_bh([pair["e_value"] for pair in pairs]), strict=True):
        a, b = (graded[graded.model == pair[side]] for side in ["model_a", "model_b"])
        both = a[a.horizon == pair["horizon"]].merge(b, on=["horizon", "asset", "base_date"], suffixes=("", "_b"))
        mean, variance, degrees = clustered(1 * both.hit - both.hit_b, clusters(both, both.calendar.nunique() > 1))
        low, high = stats.t.interval(0.95, degrees, mean, variance**0.5)
        assert_equal(pair, {"n_shared": len(both), "accuracy_a": both.hit.mean(), "accuracy_b": both.hit_b.mean()})
        assert_equal(pair, {"accuracy_difference": mean, "difference_low": low, "difference_high": high})
        assert_equal(pair, {"p_value": 2 * stats.t.sf(abs(mean) / variance**0.5, degrees)}, 1e-6)
        assert pair["e_value"] == pytest.approx(e_value(mean, variance, degrees), rel=1e-6)
        assert pair["leader"] == (("a" if mean > 0 else "b") if has_leader else None)
    assert {pair["leader"] for pair in pairs} >= {"a", None}
