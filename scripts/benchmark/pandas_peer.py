"""The bare job in pandas and scikit-learn: join, dedupe, store, and score by model, asset and weekday."""

import sys
from pathlib import Path

import pandas as pd
from sklearn import metrics

MODEL = ["model", "model_version", "horizon"]


def read(path: Path, columns: list[str] | None = None) -> pd.DataFrame:
    return pd.read_parquet(path, "pyarrow", columns, to_pandas_kwargs={"date_as_object": False})


def grade(folder: Path) -> pd.DataFrame:
    bars = read(folder / "bars.parquet", ["asset", "bar_date", "close"])
    bars = bars[bars["bar_date"].dt.day_of_week < 5].sort_values(["asset", "bar_date"])
    bars["target_close"] = bars.groupby("asset")["close"].shift(-1)
    rows = read(folder / "predictions.parquet")
    rows = rows.sort_values("made_at").drop_duplicates([*MODEL, "asset", "as_of"], keep="last")
    rows = rows.merge(bars.rename(columns={"bar_date": "as_of"}), on=["asset", "as_of"], how="left")
    rows["actual_return"] = rows["target_close"] / rows["close"] - 1
    rows["weekday"] = rows["as_of"].dt.day_of_week + 1
    return rows


def rank(group: pd.DataFrame) -> dict[str, float]:
    return {
        "auc": metrics.roc_auc_score(group["rose"], group["prob_up"]),
        "average_precision": metrics.average_precision_score(group["rose"], group["prob_up"]),
    }


def score_usual(rows: pd.DataFrame, keys: list[str]) -> pd.DataFrame:
    """Every metric from scikit-learn, group by group."""

    def score(group: pd.DataFrame) -> pd.Series[float]:
        pair = group["rose"], group["called"]
        counts = [*metrics.confusion_matrix(*pair).ravel(), metrics.accuracy_score(*pair)]
        ratios = metrics.precision_recall_fscore_support(*pair, average="binary")[:3]
        names = ["tn", "fp", "fn", "tp", "accuracy", "precision", "recall", "f1"]
        return pd.Series(dict(zip(names, [*counts, *ratios], strict=True)) | rank(group))

    return pd.DataFrame(rows.groupby(keys)[["rose", "called", "prob_up"]].apply(score))


def score_tuned(rows: pd.DataFrame, keys: list[str]) -> pd.DataFrame:
    """The confusion matrix by hand, for all groups at once; scikit-learn only for the ranking metrics."""
    rose, called = rows["rose"], rows["called"]
    groups = rows.assign(tp=called & rose, fp=called & ~rose, fn=~called & rose, tn=~called & ~rose).groupby(keys)
    scores = (
        groups[["tp", "fp", "fn", "tn"]].sum().join(groups[["rose", "prob_up"]].apply(lambda g: pd.Series(rank(g))))
    )
    tp, fp, fn, tn = (scores[cell] for cell in ["tp", "fp", "fn", "tn"])
    return scores.assign(
        accuracy=(tp + tn) / groups.size(),
        precision=tp / (tp + fp),
        recall=tp / (tp + fn),
        f1=2 * tp / (2 * tp + fp + fn),
    )


def main(folder: Path, out: Path, style: str = "usual") -> None:
    rows = grade(folder)
    rows.to_parquet(out / "graded.parquet")
    rows = rows[rows["actual_return"].abs() > 1e-6]
    rows = rows.assign(rose=rows["actual_return"] > 0, called=rows["prob_up"] > 0.5)
    score = {"usual": score_usual, "tuned": score_tuned}[style]
    for grain, keys in {"model": MODEL, "asset": [*MODEL, "asset"], "weekday": [*MODEL, "weekday"]}.items():
        score(rows, keys).reset_index().to_parquet(out / f"scorecard_by_{grain}.parquet")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]), sys.argv[3])
