{%- set question = 'version_number, horizon, asset_number, base_period, target_period' %}
{%- set values = ['direction', 'prob_up', 'confidence', 'predicted_return', 'interval_level', 'score'] %}
{%- set prices = ['predicted_price', 'base_price', 'lower_price', 'upper_price'] %}
{%- set level = nextbar.as_double(nextbar.setting('interval_level') or 'null') %}
{%- set precedence = 'made_at desc nulls last, as_of desc nulls last, stated_target_date desc nulls last, level_rank' %}
{#- As a CTE with two readers, these wide rows would all be held in memory. #}
{%- set contenders %}
    (
        select * from {{ ref('nextbar', 'int_nextbar__placed_predictions') }}
        where fault is null and not (says_unpredictable or has_no_forecast or is_late)
    ) as contenders
{%- endset %}

-- The predictions that share their question with another, ranked. Repeats are found first, so only they are sorted.
with repeated_questions as (
    select {{ question }}
    from {{ contenders }}
    group by {{ question }}
    having count(*) > 1
),

repeats as (
    select
        contenders.*,
        -- Several intervals for one forecast are no conflict: the chosen level counts, or else the widest usual one.
        case
            when abs(contenders.interval_level - {{ level }}) < 1e-9 then 0
            when contenders.interval_level <= {{ nextbar.limit('widest_level') }} then 1 - contenders.interval_level
            else coalesce(contenders.interval_level, 1)
        end as level_rank
    from {{ contenders }}
    inner join repeated_questions
        on
            contenders.version_number = repeated_questions.version_number
            and contenders.horizon = repeated_questions.horizon
            and contenders.asset_number = repeated_questions.asset_number
            and contenders.base_period = repeated_questions.base_period
            and contenders.target_period = repeated_questions.target_period
),

ranked as (
    select
        *,
        rank() over (partition by {{ question }} order by {{ precedence }}) = 1 as is_latest,
        row_number() over (
            partition by {{ question }}
            order by
                {{ precedence }}, {{ nextbar.by_code_point('prediction_id') }} nulls last,
                {{ prices | join(' nulls last, ') }} nulls last, reported_hit nulls last,
                {{ nextbar.by_code_point('source_file') }}, source_row
        ) as turn
    from repeats
),

disputed_questions as (
    select
        {{ question }},
        true as is_disputed
    from ranked
    where is_latest
    group by {{ question }}
    having
        {%- for column in values + prices %}
            {{ 'or' if not loop.first }} count({{ column }}) not in (0, count(*))
            {%- if column in prices %}
                or not {{ nextbar.is_same_price('min(' ~ column ~ ')', 'max(' ~ column ~ ')') }}
            {%- else %}
                or min({{ column }}) <> max({{ column }})
            {%- endif %}
        {%- endfor %}
)

select
    ranked.version_number,
    ranked.horizon,
    ranked.asset_number,
    ranked.base_period,
    ranked.target_period,
    ranked.source_file,
    ranked.source_row,
    ranked.layout_number,
    ranked.calendar,
    ranked.made_at,
    ranked.made_opens_at,
    ranked.made_closes_at,
    ranked.is_placed_by_time,
    ranked.interval_level,
    {%- for number in range(1, nextbar.limit('unread_columns') + 1) %}
        ranked.unread_{{ number }},
    {%- endfor %}
    ranked.is_latest and coalesce(disputed_questions.is_disputed, false) as is_conflicting,
    ranked.turn > 1 as is_superseded
from ranked
left join disputed_questions
    on
        ranked.version_number = disputed_questions.version_number
        and ranked.horizon = disputed_questions.horizon
        and ranked.asset_number = disputed_questions.asset_number
        and ranked.base_period = disputed_questions.base_period
        and ranked.target_period = disputed_questions.target_period
