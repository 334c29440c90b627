models:
  - name: findings
    description: >
      One row for each problem found in the predictions or the bars, with the numbers behind it and what to check or
      set. A check on assets lists the worst 20, then has one row for the rest.
    columns:
      - name: check_name
        data_type: string
        description: The check that fired, such as weekday_bias or below_chance.
      - name: severity
        data_type: string
        description: "`error` if nextbar_fail_on names the check, and for verdict_not_earned; otherwise `warning`."
      - {name: model, data_type: string, description: The model; null for a finding about bars.}
      - {name: model_version, data_type: string, description: The model's version; null for a finding about bars.}
      - {name: horizon, data_type: integer, description: The model's horizon; null for a finding about bars.}
      - {name: asset, data_type: string, description: "The asset, if the finding is about one."}
      - {name: calendar, data_type: string, description: "The calendar, if the finding is about one or about an asset."}
      - name: message
        data_type: string
        description: "What is wrong, and what to check or set, in sentences."
        data_tests: [not_null]
      - name: n_rows
        data_type: bigint
        description: "What the check counted: hits, ungraded rows, mismatches, missing days."
      - {name: n_total, data_type: bigint, description: What n_rows is out of; null where there is no such whole.}
      - name: observed
        data_type: &double "{{ 'double precision' if target.type == 'postgres' else 'double' }}"
        description: >
          n_rows over n_total, shown even under nextbar_min_sample because it is an alarm and not a score.
          For price_jump, the close over the previous close.
      - {name: expected, data_type: *double, description: "What `observed` was compared with, if anything."}
      - name: z_score
        data_type: *double
        description: "The difference in standard errors, clustered by day; null for a check that is a plain count."
      - name: finding_number
        data_type: integer
        description: "The order within the check, from 1: by model, with predicted assets before spare ones, then the largest n_rows first."
      - {name: status, data_type: string, description: "The status of the predictions that it is about, if they share one."}
      - {name: weekday, data_type: integer, description: "Their base weekday, if they share one."}
      - name: first_date
        data_type: date
        description: "The first date that it is about, if it names any: of the base for a model, of the bar otherwise."
      - {name: last_date, data_type: date, description: The last such date.}

  - name: grader_sensitivity
    description: >
      One row for each model, version, horizon and grader: the same predictions under nextbar's rules and under each
      shortcut that other graders take. A shortcut that the model's rows cannot show has no row.
    columns:
      - {name: model, data_type: string, description: The model.}
      - {name: model_version, data_type: string, description: The model's version.}
      - {name: horizon, data_type: integer, description: Bars ahead.}
      - {name: grader, data_type: string, description: "`nextbar`, or the shortcut's name."}
      - {name: n_graded, data_type: bigint, description: The predictions that this grader counts.}
      - {name: n_hits, data_type: bigint, description: Those that it calls right.}
      - name: accuracy
        data_type: *double
        description: n_hits over n_graded; null when n_graded is 0 or under nextbar_min_sample.
      - name: difference_points
        data_type: *double
        description: This accuracy less nextbar's, in percentage points; null when either is.
      - {name: description, data_type: string, description: "What the grader does, in a few words."}
      - {name: grader_number, data_type: integer, description: "The order in which to show graders; nextbar is 1."}
