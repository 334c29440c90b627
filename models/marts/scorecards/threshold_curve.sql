with models as (
    select * from {{ ref('nextbar', 'int_nextbar__models') }}
),

curve as (
    select
        *,
        (threshold + coalesce(next_score, 0)) / 2 as midpoint
    from {{ ref('nextbar', 'int_nextbar__curves') }}
)

select
    models.model,
    models.model_version,
    models.horizon,
    curve.threshold,
    -- A prob_up equal to nextbar_threshold is neutral, so the value that gives this point lies between two scores.
    case
        when curve.midpoint < curve.threshold and curve.midpoint > coalesce(curve.next_score, 0) then curve.midpoint
    end as flag_threshold,
    curve.n_scores as n_probabilities,
    curve.tp,
    curve.fp,
    curve.fn,
    curve.tn,
    curve.precision,
    curve.recall,
    curve.false_positive_rate,
    curve.f1
from curve
inner join models on curve.model_number = models.model_number
