models:
  - name: int_nextbar__neighbour_bars
    description: >
      One row for each real bar of a predicted asset, with the adjusted prices on either side of it. A neighbour is null
      across a missing bar, a suspected split or a change of series.

  - name: int_nextbar__other_moves
    description: One row for each prediction, with its return a bar earlier, a bar later, and from each entry.

  - name: int_nextbar__saved_rows
    description: One row for each asset, date and time at which a price was saved, real bar or not. An asset that is spare, or has only real bars and no gap, has none.
    columns:
      - {name: save_number, description: "From 1 within the asset, by date and then observed_at."}
      - {name: is_first_finished, description: Whether it is the first row saved after its day's close.}
      - {name: is_early_snapshot, description: "Whether it is the first row saved after its day's open, and not the real bar."}

  - name: int_nextbar__shortcut_hits
    description: One row for each prediction, with its grade under each shortcut.

  - name: int_nextbar__audit_clusters
    description: >
      One row for each model, calendar and cluster of graded predictions. For the move before their own, the move after
      it and the move from the open: the calls that can be compared (n_), the hits (hits_), and those less the same
      calls' own hits (gain_).

  - {name: int_nextbar__audit_weekdays, description: The findings of weekday_bias.}
  - {name: int_nextbar__audit_exclusions, description: The findings of mostly_excluded.}
  - {name: int_nextbar__audit_accuracy, description: The findings of below_chance and too_good.}
  - {name: int_nextbar__audit_timing, description: The findings of off_by_one_day and edge_in_the_gap.}
  - {name: int_nextbar__audit_calls, description: "The findings of one_sided, neutral_heavy, untimed and similar_names."}
  - name: int_nextbar__audit_claims
    description: The findings of coverage_off, call_contradicts_probability, base_price_mismatch and reported_hit_mismatch.
  - {name: int_nextbar__audit_gaps, description: The findings of calendar_gap and missing_bars.}
  - {name: int_nextbar__audit_outcomes, description: The findings of reported_outcome_mismatch.}
  - {name: int_nextbar__audit_entries, description: The findings of base_price_outside_bar.}
  - name: int_nextbar__audit_prices
    description: The findings of price_jump, closed_day_move, price_not_positive and unseen_rolls.
  - {name: int_nextbar__audit_scale, description: The findings of price_off_scale.}
  - {name: int_nextbar__findings, description: Every finding above that nextbar_ignore_findings leaves. The verdicts read it.}
  - {name: int_nextbar__audit_requirement, description: "The findings of verdict_not_earned, which follow the verdicts."}
