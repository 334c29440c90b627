models:
  - name: int_nextbar__samples
    description: One row for each prediction, with the samples that it is in, its values in them, and its clusters.
    columns:
      - {name: is_call, description: "Graded or neutral: the sample of the chance test and of probabilities."}
      - {name: has_outcome, description: "A call, a flat outcome or no call: the sample of sizes, intervals and ranks."}
      - {name: one_calendar_cluster, description: Its cluster in a sample whose assets share a calendar.}
      - {name: mixed_calendar_cluster, description: Its cluster in a sample that spans calendars.}
  - name: int_nextbar__totals
    description: >
      The counts and sums of each scorecard row, and of each row of confusion_counts. A scorecard row is a `grain`
      (model, asset, weekday or hour), a model_number and a `group_number` (0, the asset_number, the weekday or the hour).
  - name: int_nextbar__models
    description: The totals of each model, version and horizon.
  - name: int_nextbar__calls
    description: One row for each prediction that has an outcome, with the cluster that suits its model.
  - name: int_nextbar__clusters
    description: One row for each scorecard row and shape of cluster.
  - name: int_nextbar__rank_periods
    description: One row for each model and base period in which it ranked five assets. Their mean is the grain `rank`.
  - name: int_nextbar__estimates
    description: One row for each scorecard row and `measure`, with its mean, tests and interval.
  - name: int_nextbar__verdicts
    description: One row for each scorecard row, with its verdict and the reason.
  - name: int_nextbar__curves
    description: One row for each model and point of its threshold curve, beside the model's AUC and average precision.
  - name: int_nextbar__rankings
    description: One row for each scorecard row that has a probability, with its AUC and average precision.
  - name: int_nextbar__scorecards
    description: One row for each scorecard row, with every column of the scorecards.
