{{ config(materialized='view') }}

{%- set groups = {'asset': 'asset_number', 'weekday': 'weekday', 'hour': 'local_hour'} %}

-- AUC and average precision cannot be added up, so each grain sorts the probabilities for itself. The model's
-- own were sorted for its curve, and come from there.
with numbered as (
    select
        grain,
        model_number,
        group_number,
        n_probabilities as n_scores,
        -- One narrow key keeps the sorts small.
        cast(row_number() over (order by grain, model_number, group_number) as integer) as row_key
    from {{ ref('nextbar', 'int_nextbar__totals') }}
    where n_probabilities > 0
),

metrics as (
    {%- for grain, group_number in groups.items() %}
        {%- set scores %}
            (
                select numbered.row_key, samples.prob_up as score, samples.label
                from {{ ref('nextbar', 'int_nextbar__samples') }} as samples
                inner join numbered
                    on samples.model_number = numbered.model_number and {{ group_number }} = numbered.group_number
                where numbered.grain = '{{ grain }}' and samples.has_probability
            )
        {%- endset %}
        {%- set ranked = nextbar.ranked_scores(scores, ['row_key']) %}
        {%- set sizes %}(select row_key, n_scores from numbered where grain = '{{ grain }}'){% endset %}
        select * from ({{ nextbar.ranking_metrics(ranked, sizes, ['row_key']) }}) as by_{{ grain }}
        {{ 'union all' if not loop.last }}
    {%- endfor %}
)

select
    numbered.grain,
    numbered.model_number,
    numbered.group_number,
    metrics.auc,
    metrics.average_precision
from numbered
inner join metrics on numbered.row_key = metrics.row_key

union all

select distinct
    'model' as grain,
    model_number,
    0 as group_number,
    auc,
    average_precision
from {{ ref('nextbar', 'int_nextbar__curves') }}
