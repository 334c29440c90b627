-- One sort of each model's probabilities gives both its curve and its AUC.
with scores as (
    select
        -- A narrow key keeps the sort small.
        cast(model_number as integer) as model_number,
        prob_up as score,
        label
    from {{ ref('nextbar', 'int_nextbar__samples') }}
    where has_probability
),

ranked as {{ nextbar.ranked_scores('scores', ['model_number']) }},

sizes as (
    select
        model_number,
        n_probabilities as n_scores
    from {{ ref('nextbar', 'int_nextbar__models') }}
),

curves as (
    {{ nextbar.threshold_points('ranked', 'sizes', ['model_number']) }}
),

metrics as (
    {{ nextbar.ranking_metrics('ranked', 'sizes', ['model_number']) }}
)

select
    curves.*,
    metrics.auc,
    metrics.average_precision
from curves
inner join metrics on curves.model_number = metrics.model_number
